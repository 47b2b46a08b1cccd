import CSystem
import Glibc

/// A C library that is loaded when it is first needed, so that a command that does not use it does not wait for it.
package struct SharedLibrary: @unchecked Sendable {
    private let handle: UnsafeMutableRawPointer

    /// Loads the first of the files that the system has, such as `libcurl.so.4`. It stays loaded for good.
    package init?(firstOf names: [String]) {
        guard let handle = names.lazy.compactMap({ dlopen($0, RTLD_NOW | RTLD_LOCAL) }).first else { return nil }
        self.handle = handle
    }

    /// A function, whose `@convention(c)` type must be the one that the library's header gives it.
    package func function<Function>(_ name: String) -> Function? {
        dlsym(handle, name).map { unsafeBitCast($0, to: Function.self) }
    }
}

/// What C libraries print to `stderr` of their own accord.
package enum LibraryMessages {
    /// Runs `body`, and drops what C code prints to `stderr` on this thread meanwhile. Other threads are still heard.
    package static func muted<Result>(_ body: () -> Result) -> Result {
        whistle_mute_stderr(1)
        defer { whistle_mute_stderr(0) }
        return body()
    }
}

/// Why libarchive or expat did not read a file.
package enum LibraryError: Error, Hashable, CustomStringConvertible {
    /// What was to be read, and the library that it needs.
    case missing(purpose: String, library: String)
    /// Compressed, but no archive.
    case notArchive
    /// The library's own words.
    case badArchive(String)
    case badXML(String, line: Int)

    /// Loads both libraries, and returns a `missing` for each that cannot be had.
    package static func absences() -> [LibraryError] {
        [LibArchive.loaded.map { _ in }, Expat.loaded.map { _ in }].compactMap {
            if case .failure(let absence) = $0 { absence } else { nil }
        }
    }

    package var description: String {
        switch self {
        case .missing(let purpose, let library):
            #if Tunebooks
                "reading \(purpose) needs \(library), which is not installed"
            #else
                "reading \(purpose) needs \(library), and a build with the package trait Tunebooks"
            #endif
        case .notArchive: "not a zip or tar archive"
        case .badArchive(let cause): "the archive cannot be read: \(cause)"
        case .badXML(let cause, let line): "the XML cannot be read at line \(line): \(cause)"
        }
    }
}

/// A library behind the package trait `Tunebooks`, whose functions are all needed.
struct TunebookLibrary {
    private let library: SharedLibrary?
    private let absence: LibraryError

    init(_ name: String, version: Int, for purpose: String) {
        #if Tunebooks
            library = SharedLibrary(firstOf: ["\(name).so.\(version)"])
        #else
            library = nil
        #endif
        absence = .missing(purpose: purpose, library: name)
    }

    func function<Function>(_ name: String) throws(LibraryError) -> Function {
        guard let function: Function = library?.function(name) else { throw absence }
        return function
    }
}
