import Glibc

extension String {
    /// Decodes `bytes` from the character set that iconv knows as `charset`.
    ///
    /// Nil when the system lacks that set or the bytes are not valid in it.
    init?(_ bytes: ArraySlice<UInt8>, charset: String) {
        guard let converter = iconv_open("UTF-8", charset), Int(bitPattern: converter) != -1 else { return nil }
        defer { iconv_close(converter) }

        var input: [CChar] = bytes.map { CChar(truncatingIfNeeded: $0) }
        var output: [CChar] = Array(repeating: 0, count: 4 * input.count + 4)
        var unread: Int = input.count
        var unused: Int = output.count
        let status: Int = input.withUnsafeMutableBufferPointer { input in
            output.withUnsafeMutableBufferPointer { output in
                var source: UnsafeMutablePointer<CChar>? = input.baseAddress
                var target: UnsafeMutablePointer<CChar>? = output.baseAddress
                return iconv(converter, &source, &unread, &target, &unused)
            }
        }
        guard status != -1 else { return nil }
        self.init(decoding: output.dropLast(unused).map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }
}
