import CSndfile
import WhistleSystem

/// The bytes that libsndfile reads or writes, with a position of their own.
///
/// Going through callbacks keeps threads that share a descriptor apart, and catches the failed writes that libsndfile
/// does not report.
final class VirtualFile {
    /// libsndfile asks for a few kilobytes at a time, and a system call for each would cost more than the decoding.
    private static let windowSize: Int = 1 << 16

    /// The first read or write that failed.
    private(set) var failure: SystemError?
    private(set) var size: Int
    private let file: File
    private let splice: Splice?
    private var position: Int = 0
    /// The bytes that were read last, and where they lie.
    private var window: (bytes: [UInt8], start: Int) = ([], 0)

    init(reading splice: Splice, of file: File) {
        self.file = file
        self.splice = splice
        size = splice.size
    }

    init(writing file: File) {
        self.file = file
        splice = nil
        size = 0
    }

    /// The callbacks, whose context is an unretained `VirtualFile`.
    static var callbacks: SF_VIRTUAL_IO {
        SF_VIRTUAL_IO(
            get_filelen: { sf_count_t(VirtualFile.from($0)?.size ?? 0) },
            seek: { sf_count_t(VirtualFile.from($2)?.seek(Int($0), from: Int($1)) ?? -1) },
            read: { sf_count_t(VirtualFile.from($2)?.read(Int($1), into: $0) ?? 0) },
            write: { sf_count_t(VirtualFile.from($2)?.write(Int($1), from: $0) ?? 0) },
            tell: { sf_count_t(VirtualFile.from($0)?.position ?? 0) })
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> VirtualFile? {
        context.map { Unmanaged<VirtualFile>.fromOpaque($0).takeUnretainedValue() }
    }

    private func seek(_ offset: Int, from origin: Int) -> Int {
        let base: Int = origin == SF_SEEK_CUR ? position : origin == SF_SEEK_END ? size : 0
        guard (-base...ByteReader.hugeNumber - base).contains(offset) else { return -1 }
        position = base + offset
        return position
    }

    private func read(_ count: Int, into target: UnsafeMutableRawPointer?) -> Int {
        guard let target, let splice, count > 0 else { return 0 }
        do {
            if position < window.start || position + count > window.start + window.bytes.count {
                window = (try splice.read(max(count, Self.windowSize), at: position, from: file), position)
            }
            let bytes: ArraySlice<UInt8> = window.bytes[(position - window.start)...].prefix(count)
            bytes.withUnsafeBytes(UnsafeMutableRawBufferPointer(start: target, count: count).copyMemory)
            position += bytes.count
            return bytes.count
        } catch {
            failure = failure ?? error
            return 0
        }
    }

    private func write(_ count: Int, from source: UnsafeRawPointer?) -> Int {
        guard let source, count > 0, failure == nil else { return 0 }
        do {
            try file.write([UInt8](UnsafeRawBufferPointer(start: source, count: count)), at: position)
            position += count
            size = max(size, position)
            return count
        } catch {
            failure = error
            return 0
        }
    }
}
