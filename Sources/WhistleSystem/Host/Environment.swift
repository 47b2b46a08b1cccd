import Glibc

/// Environment variables, as a value that can be passed in and changed.
package struct Environment: Sendable {
    private var values: [String: [UInt8]]

    package init(_ variables: [String: String]) { values = variables.mapValues { Array($0.utf8) } }

    /// The variables of this process.
    package static var current: Environment {
        var environment = Environment([:])
        var cursor: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?> = environ
        while let entry = cursor.pointee {
            let bytes: [UInt8] = FilePath(cString: entry).bytes
            if let equals = bytes.firstIndex(of: UInt8(ascii: "=")) {
                environment.values[String(decoding: bytes[..<equals], as: UTF8.self)] = Array(bytes[(equals + 1)...])
            }
            cursor += 1
        }
        return environment
    }

    /// The variable's value; nil if it is unset or empty.
    package subscript(name: String) -> String? {
        get { path(name)?.description }
        set { values[name] = newValue.map { Array($0.utf8) } }
    }

    /// The variable's value as a path; nil if it is unset or empty.
    package func path(_ name: String) -> FilePath? { values[name].flatMap { $0.isEmpty ? nil : FilePath(bytes: $0) } }

    /// Where `PATH` finds the program.
    package func program(_ name: String) -> FilePath? {
        (path("PATH") ?? "/usr/local/bin:/usr/bin:/bin").bytes.split(separator: UInt8(ascii: ":")).lazy
            .map { FilePath(bytes: $0) / FilePath(name) }
            .first(where: FileSystem.isProgram)
    }

    /// An XDG base folder: the variable's value if that is absolute, else `fallback` inside the home folder.
    package func baseFolder(_ variable: String, fallback: FilePath) -> FilePath? {
        if let folder = path(variable), folder.isAbsolute { return folder }
        return (path("HOME") ?? CurrentProcess.account?.home).map { $0 / fallback }
    }

    var entries: [[UInt8]] { values.map { Array("\($0.key)=".utf8) + $0.value } }
}
