import Glibc

/// A character set that the system's iconv knows.
package struct Charset: Hashable, Sendable {
    package static let utf8: Charset = Charset(known: "UTF-8")
    package static let utf16: Charset = Charset(known: "UTF-16")
    package static let utf32: Charset = Charset(known: "UTF-32")
    package static let windows1252: Charset = Charset(known: "WINDOWS-1252")

    package let name: String

    private init(known name: String) { self.name = name }

    /// Nil when the system lacks it. To iconv, an empty name is the locale's charset and a slash starts an option.
    package init?(named name: String) {
        self.init(known: name.uppercased())
        guard !name.isEmpty, !name.contains("/"), let converter = open() else { return nil }
        iconv_close(converter)
    }

    /// The bytes as UTF-8, and whether all were valid. One that is not becomes U+FFFD.
    package func decode(_ bytes: ArraySlice<UInt8>) -> (utf8: ArraySlice<UInt8>, isValid: Bool) {
        if self == .utf8, (try? UTF8Span(validating: bytes.span)) != nil { return (bytes, true) }
        guard let converter = open() else { return (bytes, false) }
        defer { iconv_close(converter) }
        var text: [UInt8] = []
        text.reserveCapacity(bytes.count + bytes.count / 8)
        var isValid: Bool = true
        bytes.withUnsafeBytes { input in
            withUnsafeTemporaryAllocation(of: CChar.self, capacity: 1 << 14) { block in
                var source: UnsafeMutablePointer<CChar>? = UnsafeMutablePointer(
                    mutating: input.baseAddress?.assumingMemoryBound(to: CChar.self))
                var unread: Int = input.count
                while source != nil {
                    // Without a source, iconv writes out a letter that it held back in case an accent followed.
                    if unread == 0 { source = nil }
                    var target: UnsafeMutablePointer<CChar>? = block.baseAddress
                    var room: Int = block.count
                    let isStuck: Bool = iconv(converter, &source, &unread, &target, &room) == -1 && errno != E2BIG
                    text += UnsafeRawBufferPointer(block)[..<(block.count - room)]
                    guard isStuck else { continue }
                    isValid = false
                    text += "\u{FFFD}".utf8
                    source = source?.advanced(by: min(unread, 1))
                    unread -= min(unread, 1)
                }
            }
        }
        return (text[...], isValid)
    }

    /// Runs `body` with UTF-8 as this thread's charset, in which C libraries take and give names.
    package static func withUTF8Locale<Result>(_ body: () -> Result) -> Result {
        let previous: locale_t? = uselocale(utf8Locale)
        defer { uselocale(previous) }
        return body()
    }

    nonisolated(unsafe) private static let utf8Locale: locale_t? = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)

    private func open() -> iconv_t? {
        iconv_open("UTF-8", name).flatMap { Int(bitPattern: $0) == -1 ? nil : $0 }
    }
}
