import AudioTestSupport
import Foundation
import ProgramTestSupport
import Testing
import WhistleModel
import WhistleSystem

extension Sandbox {
    /// Expects a refusal with this exit code, in at most two lines that mention `cause`, and the same as JSON.
    func expectRefusal(
        _ arguments: [String], code: Int32 = 1, saying cause: String, input: [UInt8]? = nil,
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let plain = try run(arguments, input: input)
        #expect(plain.code == code, "\(arguments): \(plain.errors)", sourceLocation: sourceLocation)
        #expect(plain.output.isEmpty, sourceLocation: sourceLocation)
        #expect(plain.errors.contains(cause), sourceLocation: sourceLocation)
        #expect(plain.errors.split(separator: "\n").count <= 2, sourceLocation: sourceLocation)
        let error = try run(["--json"] + arguments, input: input).json["error"]
        #expect(error.keys == ["code", "message"], sourceLocation: sourceLocation)
    }

    /// The messages in the inbox, which are then read.
    func inbox() throws -> [String] { try json("inbox")["notifications"].each("message").compactMap(\.string) }

    /// The same sandbox, in which only these programs and scripts can be found.
    func finding(_ programs: [String], scripts: [String: String] = [:]) throws -> Sandbox {
        with(["PATH": try folder.searchPath(programs: programs, scripts: scripts)])
    }

    /// The same sandbox, with this server's microphone and speaker.
    func hearing(_ server: SoundServer) -> Sandbox {
        with(server.environment.filter { $0.key != "PATH" }).with(["XDG_STATE_HOME": folder["state"]])
    }

    /// The sound of a whistle, as `play-export` gives it.
    func clip(of id: String) throws -> Clip { try Clip(wav: run("play-export", id, "-o", "-").succeeded().bytes) }

    /// A WAV of noise, which no two seeds share a block of.
    @discardableResult
    func noise(_ name: String, megabytes: Double, seed: UInt64 = 1) throws -> String {
        var generator = SeededGenerator(seed: seed)
        let body = (0..<Int(megabytes * 131_072)).map { _ in generator.next() }.withUnsafeBytes(Array.init)
        var header = Clip(samples: [], sampleRate: 48_000).wav
        header.replaceSubrange(4..<8, with: withUnsafeBytes(of: UInt32(body.count + 36).littleEndian, Array.init))
        header.replaceSubrange(40..<44, with: withUnsafeBytes(of: UInt32(body.count).littleEndian, Array.init))
        return try folder.write(header + body, to: name)
    }

    var storeSize: Int { get throws { try FileSystem.status(of: FilePath(store)).size } }

    /// Everything that this person can read, without the ids, which belong to one store.
    func contents() throws -> [String] {
        try json("list", "--all")["whistles"].each("id").map { id in
            let whistle = try json("show", id.text)
            let accepted = whistle["suggestions"].elements.first {
                $0["id"].text == whistle["solution"]["suggestionId"].text
            }
            return whistle.selecting(
                whistle.keys.filter { !["id", "solution", "suggestions", "remarks"].contains($0) }
            ).including(
                [
                    "solution": whistle["solution"].selecting(["title", "author"]), "accepted": accepted?["uid"],
                    "suggestions": whistle["suggestions"].elements.map {
                        $0.selecting(["uid", "text", "author", "created", "rejected"])
                    },
                    "remarks": whistle["remarks"].elements.map { $0.selecting(["uid", "text", "author", "created"]) },
                    "sha256": SHA256.hash(
                        try run("play-export", id.text, "--format", "original", "-o", "-").succeeded().bytes
                    ).hex,
                ]).text
        }
    }

    /// The same sandbox for a user without privileges: the one with this number when the tests run as root.
    func unprivileged(user: Int = 61_001) throws -> Sandbox {
        guard CurrentProcess.userID == 0 else { return self }
        // The checkout may be closed to other users, so they run a copy.
        if !has("program") { try FileManager.default.copyItem(atPath: Sandbox.program, toPath: folder["program"]) }
        try shell("chmod a+rx . program; chmod -f a+r *.wav; true").succeeded()
        var copy = self
        copy.launcher = ["setpriv", "--reuid=\(user)", "--regid=\(user)", "--groups=61000", folder["program"]]
        return copy
    }
}
