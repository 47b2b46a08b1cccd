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
