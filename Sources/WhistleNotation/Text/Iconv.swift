import Glibc
import Synchronization

/// The C library's converters from other character sets to UTF-8.
enum Iconv {
    private struct Converter: @unchecked Sendable {
        /// Used only under the lock of `converters`.
        let descriptor: iconv_t
    }

    /// Kept open for the life of the process, because opening one loads a shared library.
    private static let converters: Mutex<[String: Converter]> = Mutex([:])

    /// Nil when the system lacks `charset` or the bytes are not valid in it.
    static func decode(_ bytes: ArraySlice<UInt8>, from charset: String) -> String? {
        converters.withLock { converters in
            converters[charset] = converters[charset] ?? open(charset)
            return converters[charset].flatMap { convert(bytes, with: $0.descriptor) }
        }
    }

    private static func open(_ charset: String) -> Converter? {
        guard let descriptor = iconv_open("UTF-8", charset), Int(bitPattern: descriptor) != -1 else { return nil }
        return Converter(descriptor: descriptor)
    }

    private static func convert(_ bytes: ArraySlice<UInt8>, with descriptor: iconv_t) -> String? {
        var input: [CChar] = bytes.map { CChar(truncatingIfNeeded: $0) }
        var output: [CChar] = Array(repeating: 0, count: 4 * input.count + 8)
        var unread: Int = input.count
        var unused: Int = output.count
        let status: Int = input.withUnsafeMutableBufferPointer { input in
            output.withUnsafeMutableBufferPointer { output in
                var source: UnsafeMutablePointer<CChar>? = input.baseAddress
                var target: UnsafeMutablePointer<CChar>? = output.baseAddress
                // Without input, iconv writes out a letter that it held back and forgets this text.
                defer { iconv(descriptor, nil, nil, &target, &unused) }
                return iconv(descriptor, &source, &unread, &target, &unused)
            }
        }
        guard status != -1 else { return nil }
        return String(decoding: output.dropLast(unused).map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }
}
