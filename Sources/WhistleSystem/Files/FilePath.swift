import Glibc

/// A path as the system sees it: bytes, which need not be valid UTF-8.
package struct FilePath: Hashable, Comparable, Sendable, CustomStringConvertible, ExpressibleByStringLiteral {
    private static let slash: UInt8 = UInt8(ascii: "/")
    private static let dot: UInt8 = UInt8(ascii: ".")

    package let bytes: [UInt8]

    package init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }
    package init(bytes: [UInt8]) { self.bytes = bytes }
    package init(_ text: String) { self.init(bytes: text.utf8) }
    package init(stringLiteral text: String) { self.init(text) }

    package init(cString: UnsafePointer<CChar>) {
        self.init(bytes: UnsafeRawBufferPointer(start: cString, count: strlen(cString)))
    }

    /// The path as text, with U+FFFD for bytes that are not UTF-8.
    package var description: String { String(decoding: bytes, as: UTF8.self) }

    package var isAbsolute: Bool { bytes.first == Self.slash }

    /// The last component.
    package var name: FilePath {
        let trimmed: ArraySlice<UInt8> = withoutLastSlashes
        return FilePath(bytes: trimmed[(trimmed.lastIndex(of: Self.slash).map { $0 + 1 } ?? 0)...])
    }

    /// Whether the name starts with a dot, as hidden files and `._` sidecars do.
    package var isHidden: Bool { name.bytes.first == Self.dot }

    /// The name without its ending.
    package var stem: String { String(decoding: name.bytes[..<(endingDot ?? name.bytes.count)], as: UTF8.self) }

    /// What follows the name's last dot, in lower case.
    package var ending: String? {
        endingDot.map { String(decoding: name.bytes[($0 + 1)...], as: UTF8.self).lowercased() }
    }

    /// Whether the path ends in this lower-case ASCII, in any case.
    package func ends(in suffix: String) -> Bool {
        let tail: ArraySlice<UInt8> = bytes.suffix(suffix.utf8.count)
        return tail.elementsEqual(suffix.utf8) { tolower(Int32($0)) == $1 }
    }

    /// Whether a shell's pattern, in any case, fits all of the path. A `*` fits slashes too.
    package func fits(_ pattern: FilePath) -> Bool {
        let ignoringCase: Int32 = 1 << 4
        return fnmatch(pattern.cString, cString, ignoringCase) == 0
    }

    package var parent: FilePath {
        let rest: ArraySlice<UInt8> = withoutLastSlashes
        guard let slash = rest.lastIndex(of: Self.slash) else { return "." }
        return slash == 0 ? "/" : FilePath(bytes: rest[..<slash])
    }

    /// This path as seen from the root, without following links.
    package var absolute: FilePath {
        guard !isAbsolute, let folder = getcwd(nil, 0) else { return self }
        defer { free(folder) }
        return FilePath(cString: folder) / self
    }

    /// This path from the root with every link followed, or nil if it does not exist.
    package var resolved: FilePath? {
        guard let real = realpath(cString, nil) else { return nil }
        defer { free(real) }
        return FilePath(cString: real)
    }

    /// The bytes with a terminating zero, to pass to C.
    package var cString: [CChar] { (bytes + [0]).map(CChar.init(truncatingIfNeeded:)) }

    package func hash(into hasher: inout Hasher) { bytes.withUnsafeBytes { hasher.combine(bytes: $0) } }

    package static func / (folder: FilePath, name: FilePath) -> FilePath {
        FilePath(bytes: folder.bytes + (folder.bytes.last ?? slash == slash ? [] : [slash]) + name.bytes)
    }

    package static func < (left: FilePath, right: FilePath) -> Bool {
        left.bytes.lexicographicallyPrecedes(right.bytes)
    }

    private var withoutLastSlashes: ArraySlice<UInt8> {
        var rest: ArraySlice<UInt8> = bytes[...]
        while rest.count > 1, rest.last == Self.slash { rest.removeLast() }
        return rest
    }

    private var endingDot: Int? { name.bytes.lastIndex(of: Self.dot).flatMap { $0 > 0 ? $0 : nil } }
}
