import Glibc

extension File {
    /// Reads what is there, at most `count` bytes, waiting for the first. Empty means the end.
    package func read(upTo count: Int) throws(SystemError) -> [UInt8] {
        var bytes: [UInt8] = [UInt8](repeating: 0, count: count)
        let received: Int = try systemCall("read \(name)") { Glibc.read(descriptor, &bytes, count) }
        bytes.removeLast(count - received)
        return bytes
    }

    /// Reads `count` bytes from `offset`, or fewer at the end, without moving the file's position.
    package func read(_ count: Int, at offset: Int) throws(SystemError) -> [UInt8] {
        var failure: SystemError?
        let bytes: [UInt8] = [UInt8](unsafeUninitializedCapacity: count) { bytes, filled in
            do throws(SystemError) {
                while filled < count {
                    let received: Int = try systemCall("read \(name)") {
                        pread(
                            descriptor, bytes.baseAddress?.advanced(by: filled), count - filled, off_t(offset + filled))
                    }
                    if received == 0 { break }
                    filled += received
                }
            } catch {
                failure = error
            }
        }
        if let failure { throw failure }
        return bytes
    }

    /// Reads to the end, or returns nil as soon as there are more than `limit` bytes.
    package func readToEnd(limit: Int) throws(SystemError) -> [UInt8]? {
        var bytes: [UInt8] = []
        while case let block = try read(upTo: 1 << 16), !block.isEmpty {
            bytes += block
            if bytes.count > limit { return nil }
        }
        return bytes
    }

    /// Hands the whole file to `body` in blocks of `size` bytes, without moving the file's position.
    package func forEachBlock(of size: Int = 1 << 18, _ body: ([UInt8]) throws -> Void) throws {
        var offset: Int = 0
        while case let block = try read(size, at: offset), !block.isEmpty {
            try body(block)
            offset += block.count
        }
    }

    /// Writes all of `bytes`, at `offset` if one is given.
    package func write(_ bytes: [UInt8], at offset: Int? = nil) throws(SystemError) {
        var written: Int = 0
        while written < bytes.count {
            do {
                written += try systemCall("write \(name)") {
                    bytes[written...].withUnsafeBytes { rest in
                        offset.map { pwrite(descriptor, rest.baseAddress, rest.count, off_t($0 + written)) }
                            ?? Glibc.write(descriptor, rest.baseAddress, rest.count)
                    }
                }
            } catch  where error.code == EAGAIN {
                var request: pollfd = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
                poll(&request, 1, -1)
            }
        }
    }

    package func write(_ text: String) throws(SystemError) { try write(Array(text.utf8)) }

    /// Waits until one of `files` can be read or has ended, and returns those that have. Empty means time ran out.
    package static func waitForInput(on files: [File], timeout: Duration? = nil) -> [File] {
        wait(toRead: files, toWrite: [], timeout: timeout)
    }
}
