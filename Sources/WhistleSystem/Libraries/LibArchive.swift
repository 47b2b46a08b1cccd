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
        let library: TunebookLibrary = TunebookLibrary("libarchive", version: 13, for: "an archive or an .mxl file")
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
