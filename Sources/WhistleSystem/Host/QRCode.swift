/// A text as a QR code, from libqrencode, which is loaded for the first one.
package struct QRCode: Sendable {
    /// The library's `QRcode`. The lowest bit of each byte of `modules` says whether it is dark.
    private struct Symbol {
        let version: Int32
        let width: Int32
        let modules: UnsafePointer<UInt8>
    }

    private typealias Encode = @convention(c) (UnsafePointer<CChar>, Int32, Int32) -> UnsafeMutableRawPointer?
    private typealias Free = @convention(c) (UnsafeMutableRawPointer) -> Void

    private static let library: SharedLibrary? = SharedLibrary(firstOf: ["libqrencode.so.4"])
    private static let smallestVersion: Int32 = 0
    /// A screen has no smudges to correct for.
    private static let leastCorrection: Int32 = 0

    /// True is dark. A scanner also needs a light margin.
    package let rows: [[Bool]]

    /// Nil without the library, or if the text is too long.
    package init?(_ text: String) {
        guard let encode: Encode = Self.library?.function("QRcode_encodeString8bit"),
            let free: Free = Self.library?.function("QRcode_free"),
            let made = encode(text, Self.smallestVersion, Self.leastCorrection)
        else { return nil }
        defer { free(made) }
        let symbol: Symbol = made.load(as: Symbol.self)
        let width = Int(symbol.width)
        rows = (0..<width).map { row in (0..<width).map { symbol.modules[row * width + $0] & 1 == 1 } }
    }
}
