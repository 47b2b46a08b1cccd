import Glibc

/// A system call that failed, with what it was meant to do.
package struct SystemError: Error, Equatable, CustomStringConvertible {
    /// The value of `errno`.
    package let code: Int32
    /// What could not be done, to follow "cannot": `read memo.m4a`.
    package let action: String

    package init(code: Int32, action: String) {
        self.code = code
        self.action = action
    }

    /// The failure of the disk that a helper program met while writing `file`, if its messages or its end show one.
    package init?(writing file: File, reportedIn messages: [String], exit: ChildProcess.Exit) {
        let reported: Int32? = [ENOSPC, EDQUOT, EFBIG, EIO].first { code in
            messages.contains { $0.hasSuffix(String(cString: strerror(code))) }
        }
        guard let code = exit == .signal(SIGXFSZ) ? EFBIG : reported else { return nil }
        self.init(code: code, action: "write \(file.name)")
    }

    /// The system's own words for the cause: `No such file or directory`.
    package var cause: String { String(cString: strerror(code)) }

    package var description: String { "cannot \(action): \(cause)" }

    package var isMissingFile: Bool { code == ENOENT }
    package var isExistingFile: Bool { code == EEXIST }
    package var isClosedPipe: Bool { code == EPIPE }
    package var isOutOfSpace: Bool { code == ENOSPC || code == EFBIG || code == EDQUOT }
}

/// Makes a call that returns -1 and sets `errno` on failure, again if a signal interrupts it.
@discardableResult
func systemCall<Result: BinaryInteger>(
    _ action: @autoclosure () -> String, _ call: () -> Result
) throws(SystemError) -> Result {
    while true {
        let result: Result = call()
        if result != -1 { return result }
        let code: Int32 = errno
        if code != EINTR { throw SystemError(code: code, action: action()) }
    }
}
