import AudioTestSupport
import Foundation
import WhistleModel
import WhistleSystem

/// The built program in a home folder of its own, acting as alice, with no way to a real microphone or speaker.
package struct Sandbox: Sendable {
    /// The program that was built beside the tests.
    package static let program = Bundle.main.bundleURL.appendingPathComponent("whistle").path

    /// The top of the checkout.
    package static let checkout = URL(fileURLWithPath: #filePath + "/../../..").standardized.path

    /// The home folder, and the folder that commands run in.
    package let folder: TestFolder
    package var variables: [String: String]
    /// The words that start the program.
    package var launcher = [Sandbox.program]
    /// The server that members' commands go to, in a test that runs on both stores.
    package private(set) var served: ServedStore?

    package init() throws {
        folder = try TestFolder()
        variables = try SoundServer.environment(in: folder).merging([
            "HOME": folder.path, "PATH": Environment.current["PATH"] ?? "", "TZ": "UTC", "WHISTLE_USER": "alice",
            "WHISTLE_STORE": folder["whistle.db"], "TMPDIR": folder.path,
        ]) { $1 }
        if ServedStore.isWanted { served = try ServedStore(of: self) }
    }

    package var store: String { variables["WHISTLE_STORE"] ?? "" }

    /// The same sandbox with more variables.
    package func with(_ more: [String: String]) -> Sandbox {
        var copy = self
        copy.variables.merge(more) { $1 }
        return copy
    }

    /// The same sandbox, for someone else.
    package func acting(as name: String) -> Sandbox { with(["WHISTLE_USER": name]) }

    /// The same sandbox, on another store.
    package func using(store name: String) -> Sandbox { with(["WHISTLE_STORE": folder[name]]) }

    /// The same sandbox, with a shell command run before the program: `ulimit -f 100`.
    package func after(_ command: String) -> Sandbox {
        var copy = self
        copy.launcher = ["/bin/sh", "-c", command + "; exec \"$@\"", "sh"] + launcher
        return copy
    }

    /// Starts the program. Its output goes to files, unless `output` is given.
    package func start(_ arguments: [String], input: File? = nil, output: File? = nil) throws -> RunningProgram {
        try RunningProgram(command(arguments), variables: variables(for: arguments), input: input, output: output)
    }

    /// Runs the program to its end, however that is.
    @discardableResult
    package func run(_ arguments: [String], input: [UInt8]? = nil) throws -> Outcome {
        let file = try input.map { bytes in
            let file = try File.scratch()
            try file.write(bytes, at: 0)
            return file
        }
        return try start(arguments, input: file).finish()
    }

    @discardableResult
    package func run(_ arguments: String...) throws -> Outcome { try run(arguments) }

    /// Runs the program with `--json`, and throws unless it succeeds.
    @discardableResult
    package func json(_ arguments: [String]) throws -> JSON { try run(["--json"] + arguments).succeeded().json }

    @discardableResult
    package func json(_ arguments: String...) throws -> JSON { try json(arguments) }

    /// Runs a bash script in which `whistle` is the program.
    @discardableResult
    package func shell(_ script: String) throws -> Outcome {
        var copy = with(["PATH": FilePath(Self.program).parent.description + ":" + (variables["PATH"] ?? "")])
        copy.launcher = ["/bin/bash", "-c"]
        return try copy.run(script)
    }

    /// Writes a short WAV whose bytes differ for each `number`, and returns its path.
    @discardableResult
    package func memo(_ name: String = "memo.wav", number: Int = 0) throws -> String {
        try FileSystem.createFolder(FilePath(folder[name]).parent)
        return try folder.write(Tones([600 + Double(number)], noteLength: 0.2).clip(sampleRate: 8_000).wav, to: name)
    }

    /// Records a short whistle with these options, and returns its id.
    @discardableResult
    package func record(_ options: String..., number: Int = 0) throws -> String {
        try json(["record", "--from", memo(number: number)] + options)["id"].text
    }

    /// The ids that `list` gives with these options.
    package func list(_ options: String...) throws -> [Int] {
        try json(["list"] + options)["whistles"].each("id").map(\.int)
    }

    package func bytes(of name: String) throws -> [UInt8] {
        Array(try Data(contentsOf: URL(fileURLWithPath: name.hasPrefix("/") ? name : folder[name])))
    }

    package func has(_ name: String) -> Bool { FileSystem.exists(FilePath(folder[name])) }

    func variables(for arguments: [String]) throws -> [String: String] {
        try variables.merging(served?.variables(for: arguments, in: self) ?? [:]) { $1 }
    }

    package func command(_ arguments: [String]) -> [String] {
        ["/usr/bin/env", "-C", folder.path] + launcher + arguments
    }
}
