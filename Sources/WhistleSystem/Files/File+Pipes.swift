import CSystem
import Glibc

extension File {
    /// Lets a pipe hold `size` bytes, where the system allows it.
    package func enlargePipe(to size: Int) { whistle_set_pipe_size(descriptor, Int32(clamping: size)) }

    /// Makes this end of a pipe return at once where it would wait.
    package func stopBlocking() { _ = fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK) }

    /// Writes to a pipe that does not block, and returns how many of `bytes` it took.
    package func writeWhatFits(_ bytes: ArraySlice<UInt8>) throws(SystemError) -> Int {
        do {
            return try systemCall("write \(name)") {
                bytes.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
            }
        } catch  where error.code == EAGAIN {
            return 0
        }
    }

    /// Waits until one of `sources` has input or has ended, or one of `sinks` has room, and returns those that are
    /// ready. Empty means time ran out.
    package static func wait(toRead sources: [File], toWrite sinks: [File], timeout: Duration?) -> [File] {
        var requests: [pollfd] =
            sources.map { pollfd(fd: $0.descriptor, events: Int16(POLLIN), revents: 0) }
            + sinks.map { pollfd(fd: $0.descriptor, events: Int16(POLLOUT), revents: 0) }
        let milliseconds: Int32 = timeout.map { Int32(min(max($0 / .milliseconds(1), 0), 1e9).rounded(.up)) } ?? -1
        while poll(&requests, nfds_t(requests.count), milliseconds) < 0, errno == EINTR {}
        return zip(sources + sinks, requests).filter { $1.revents != 0 }.map(\.0)
    }
}
