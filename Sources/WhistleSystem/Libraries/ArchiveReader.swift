import Glibc

/// Reads the members of a zip or tar archive in their order, through libarchive.
package final class ArchiveReader {
    package enum Source {
        /// A regular file, which is read from its start.
        case file(File)
        case bytes([UInt8])
    }

    package struct Item {
        package let path: FilePath
        /// As the archive states it, if it does.
        package let size: Int?
        /// False for a folder, a link or a device.
        package let isFile: Bool
    }

    /// How gzip, bzip2, xz, lzip and zstd start.
    private static let compressions: [[UInt8]] = [
        [0x1F, 0x8B], Array("BZh".utf8), [0xFD, 0x37, 0x7A, 0x58, 0x5A], Array("LZIP".utf8), [0x28, 0xB5, 0x2F, 0xFD],
    ]
    private let library: LibArchive
    private let archive: OpaquePointer
    /// What libarchive reads from, which must outlive it.
    private var file: File?
    private var memory: UnsafeMutableRawBufferPointer?
    /// After a fatal error, libarchive has no more to say.
    private var hasFailed: Bool = false

    package static func isZip(_ opening: [UInt8]) -> Bool { opening.starts(with: [0x50, 0x4B, 3, 4]) }

    /// Whether a file starts as an archive does. It loads no library.
    package static func recognizes(_ opening: [UInt8]) -> Bool {
        let isTar: Bool = opening.dropFirst(257).starts(with: "ustar".utf8) && opening[256] == 0
        return isZip(opening) || isTar || compressions.contains { opening.starts(with: $0) }
    }

    package init(_ source: Source) throws(LibraryError) {
        library = try LibArchive.loaded.get()
        guard let archive = library.new() else { throw .badArchive("out of memory") }
        self.archive = archive
        for support in library.supports { _ = support(archive) }
        let status: CInt
        switch source {
        case .file(let file):
            self.file = file
            lseek(file.descriptor, 0, SEEK_SET)
            status = library.openFile(archive, file.descriptor, 1 << 14)
        case .bytes(let bytes):
            memory = UnsafeMutableRawBufferPointer.allocate(byteCount: bytes.count, alignment: 1)
            memory?.copyBytes(from: bytes)
            status = library.openMemory(archive, memory?.baseAddress, bytes.count)
        }
        guard status >= LibArchive.warning else { throw failure(status) }
    }

    deinit {
        _ = library.free(archive)
        memory?.deallocate()
    }

    /// Passes what is left of the latest member. Nil after the last.
    package func next() throws(LibraryError) -> Item? {
        guard !hasFailed else { return nil }
        var entry: OpaquePointer?
        // In the C locale, libarchive gives no name that is not ASCII.
        let status: CInt = Charset.withUTF8Locale { library.nextHeader(archive, &entry) }
        if status == LibArchive.end { return nil }
        // `ARCHIVE_RETRY`, which lies between these two, means a damaged header.
        guard status == 0 || status == LibArchive.warning, let entry else { throw failure(status) }
        return Item(
            path: Charset.withUTF8Locale { library.entryPath(entry) }.map(FilePath.init(cString:)) ?? "unnamed",
            size: library.entryHasSize(entry) == 0 ? nil : max(Int(clamping: library.entrySize(entry)), 0),
            isFile: library.entryKind(entry) == S_IFREG)
    }

    /// The next bytes of the latest member; fewer than `count` only at its end.
    package func read(upTo count: Int) throws(LibraryError) -> [UInt8] {
        var result: Int = 0
        let bytes: [UInt8] = Array(unsafeUninitializedCapacity: count) { buffer, filled in
            result = library.read(archive, buffer.baseAddress, count)
            filled = max(result, 0)
        }
        guard result >= 0 else { throw failure(CInt(clamping: result)) }
        return bytes
    }

    private func failure(_ status: CInt) -> LibraryError {
        hasFailed = status == LibArchive.fatal
        let cause: String = library.errorText(archive).map { String(cString: $0) } ?? "it is damaged"
        // libarchive gives this the same error number as damage.
        return cause == "Unrecognized archive format" ? .notArchive : .badArchive(cause)
    }
}

/// The functions of libarchive that we call, with the types that `archive.h` and `archive_entry.h` give them.
///
/// It brings libxml2 and ICU with it, which take longer to load than most commands take to run.
struct LibArchive: Sendable {
    typealias Call = @convention(c) (OpaquePointer) -> CInt
    typealias TextCall = @convention(c) (OpaquePointer) -> UnsafePointer<CChar>?

    static let loaded: Result<LibArchive, LibraryError> = Result(catching: LibArchive.init)

    /// The statuses `ARCHIVE_EOF`, `ARCHIVE_WARN` and `ARCHIVE_FATAL`.
    static let end: CInt = 1
    static let warning: CInt = -20
    static let fatal: CInt = -30

    let new: @convention(c) () -> OpaquePointer?
    let free: Call
    /// Each turns on one format or compression. libarchive has others that would start programs.
    private(set) var supports: [Call] = []
    let openFile: @convention(c) (OpaquePointer, CInt, Int) -> CInt
    let openMemory: @convention(c) (OpaquePointer, UnsafeRawPointer?, Int) -> CInt
    let nextHeader: @convention(c) (OpaquePointer, UnsafeMutablePointer<OpaquePointer?>) -> CInt
    let read: @convention(c) (OpaquePointer, UnsafeMutableRawPointer?, Int) -> Int
    let errorText: TextCall
    let entryPath: TextCall
    let entryKind: @convention(c) (OpaquePointer) -> UInt32
    let entryHasSize: Call
    let entrySize: @convention(c) (OpaquePointer) -> Int64

    private init() throws(LibraryError) {
        let library = TunebookLibrary("libarchive", version: 13, for: "an archive or an .mxl file")
        new = try library.function("archive_read_new")
        free = try library.function("archive_read_free")
        openFile = try library.function("archive_read_open_fd")
        openMemory = try library.function("archive_read_open_memory")
        nextHeader = try library.function("archive_read_next_header")
        read = try library.function("archive_read_data")
        errorText = try library.function("archive_error_string")
        entryPath = try library.function("archive_entry_pathname")
        entryKind = try library.function("archive_entry_filetype")
        entryHasSize = try library.function("archive_entry_size_is_set")
        entrySize = try library.function("archive_entry_size")
        for name in [
            "format_zip", "format_tar", "filter_gzip", "filter_bzip2", "filter_xz", "filter_lzip", "filter_zstd",
        ] {
            supports.append(try library.function("archive_read_support_\(name)"))
        }
    }
}
