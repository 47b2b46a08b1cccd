import Glibc

/// A C library that is loaded when it is first needed, so that a command that does not use it does not wait for it.
package struct SharedLibrary: @unchecked Sendable {
    private let handle: UnsafeMutableRawPointer

    /// Loads the first of the files that the system has, such as `libcurl.so.4`. It stays loaded for good.
    package init?(firstOf names: [String]) {
        guard let handle = names.lazy.compactMap({ dlopen($0, RTLD_NOW | RTLD_LOCAL) }).first else { return nil }
        self.handle = handle
    }

    /// The address of a function; nil if the library lacks it.
    package func address(of name: String) -> UnsafeMutableRawPointer? { dlsym(handle, name) }

    /// A function, whose `@convention(c)` type must be the one that the library's header gives it.
    package func function<Function>(_ name: String) -> Function? {
        address(of: name).map { unsafeBitCast($0, to: Function.self) }
    }
}
