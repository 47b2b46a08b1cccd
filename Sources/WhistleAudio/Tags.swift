import WhistleSystem

/// What a file says about its music, in the file's own bytes.
package struct Tags: Sendable {
    package struct Value: Sendable {
        package let bytes: [UInt8]
        /// Old tags say so whatever their charset is. Other values are UTF-8, or from a tag that names no charset.
        package let claimsLatin1: Bool

        package init(bytes: [UInt8], claimsLatin1: Bool = false) {
            self.bytes = bytes
            self.claimsLatin1 = claimsLatin1
        }
    }

    /// The values of one tag by their upper-case names, such as `TITLE`.
    package typealias Group = [String: [Value]]

    /// Whether TagLib and libcue are at hand.
    package static var hasReader: Bool { reader != nil }

    /// Whether this build is meant to have them.
    package static var expectsReader: Bool {
        #if Tags
            true
        #else
            false
        #endif
    }

    /// The program that links them, which lies beside this one.
    private static let reader: FilePath? = CurrentProcess.executable.map { $0.parent / "whistle-tags" }
        .flatMap { expectsReader && FileSystem.isProgram($0) ? $0 : nil }

    /// One for each tag in the file, the most trusted first.
    package private(set) var groups: [Group] = []

    init(groups: [Group]) { self.groups = groups }

    /// What libsndfile finds, which takes no process.
    init(of file: File, _ layout: Layout) {
        groups = [layout.id3Tags, layout.streams.first].compactMap { stream in
            stream.flatMap { try? SoundFile(VirtualFile(reading: $0, of: file)) }?.tags
        }
    }

    /// What `whistle-tags` finds in a file of this kind; nil if it is not at hand, or cannot read the file.
    init?(of file: File, as kind: String, helpers: Helpers) throws {
        guard let program = Self.reader else { return nil }
        let process = try HelperProcess(program, arguments: [kind], helpers: helpers, input: .file(file))
        let report: [UInt8] = try process.readAll()
        let exit: ChildProcess.Exit = try process.finish()
        guard exit.isSuccess else { throw HelperFailure(process.name, cause: process.cause(of: exit)) }
        for record in report.split(separator: 0) {
            guard let equals = record.firstIndex(of: UInt8(ascii: "=")), !groups.isEmpty else {
                groups.append([:])
                continue
            }
            let name = String(decoding: record[..<equals].dropFirst(), as: UTF8.self)
            let value = Value(bytes: Array(record[(equals + 1)...]), claimsLatin1: record.first == UInt8(ascii: "L"))
            groups[groups.count - 1][name, default: []].append(value)
        }
        if groups.isEmpty { return nil }
    }

    /// From the lines that ffmpeg writes, up to their first section.
    init(ffmetadata: [UInt8]) {
        var lines: [[UInt8]] = [[]]
        var rest: ArraySlice<UInt8> = ffmetadata[...]
        while let byte = rest.popFirst() {
            switch Unicode.Scalar(byte) {
            case "\n": lines.append([])
            case "\\": lines[lines.count - 1] += rest.popFirst().map { [$0] } ?? []
            default: lines[lines.count - 1].append(byte)
            }
        }
        var group: Group = [:]
        for line in lines.prefix(while: { $0.first != UInt8(ascii: "[") }) {
            guard let equals = line.firstIndex(of: UInt8(ascii: "=")) else { continue }
            // It appends a language, as in `lyrics-eng`.
            let name = String(decoding: line[..<equals].prefix { $0 != UInt8(ascii: "-") }, as: UTF8.self).uppercased()
            group[name] = group[name] ?? [Value(bytes: Array(line[(equals + 1)...]))]
        }
        groups = [group]
    }

    /// The values of a name that are not blank, as UTF-8.
    func texts(_ name: String) -> [String] {
        groups.flatMap { $0[name] ?? [] }.map { String(decoding: $0.bytes, as: UTF8.self) }
            .filter { !$0.allSatisfy(\.isWhitespace) }
    }
}

extension AudioTools {
    /// What libcue reads in a cue sheet: a group for the disc, and one with `FILE` and `START` for each track of sound.
    package func readCueSheet(_ text: String) throws -> [Tags.Group] {
        let file = try File.scratch()
        try file.write(Array(text.utf8), at: 0)
        return try Tags(of: file, as: "cue", helpers: helpers)?.groups ?? []
    }
}
