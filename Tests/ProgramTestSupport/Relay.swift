import Glibc
import Synchronization
import WhistleSystem

/// Stands between the program and a server on loopback, and does to chosen requests what a bad network does.
package final class Relay: Sendable {
    package enum Fault: Sendable {
        /// Hangs up once this many bytes of the request have gone through.
        case cutRequest(after: Int)
        /// Lets the server have all of the request, and hangs up after this many bytes of its answer.
        case cutReply(after: Int)
        /// Lets the server have all of the request, and gives this status in place of its answer, or with nil nothing.
        case loseReply(status: Int?)
        /// Answers in the server's place.
        case answer(status: Int, headers: [String] = [], body: String = "")
    }

    private final class State: Sendable {
        let faults = Mutex<[(request: String, fault: Fault)]>([])
        let requests = Mutex<[String]>([])
    }

    private let listener: Listener
    private let state = State()

    package init(to address: String) throws {
        let port = UInt16(address.split(separator: ":").last ?? "") ?? 0
        listener = try Listener(host: "127.0.0.1", port: 0)
        Threads.detach { [listener, state] in
            let descriptor = listener.socket.descriptor
            _ = fcntl(descriptor, F_SETFL, 0)
            while case let client = accept(descriptor, nil, nil), client >= 0 || errno == EINTR {
                if client >= 0 {
                    Threads.detach { Self.serve(File(owning: client, name: "a client"), port: port, state) }
                }
            }
        }
    }

    deinit { listener.stop() }

    package var address: String { "http://127.0.0.1:\(listener.port)" }

    /// The heads of the requests so far.
    package var requests: [String] { state.requests.withLock { $0 } }

    /// Has the next `times` requests that start with this text meet the fault.
    package func plan(_ fault: Fault, for request: String, times: Int = 1) {
        state.faults.withLock { $0 += Array(repeating: (request, fault), count: times) }
    }

    package func mend() { state.faults.withLock { $0 = [] } }

    private static func serve(_ client: File, port: UInt16, _ state: State) {
        let server = File(
            owning: socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0), name: "a server")
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        guard connect(server.descriptor, [unsafeBitCast(address, to: sockaddr.self)], 16) == 0 else { return }
        var fault: Fault?
        var sent = 0
        while let ready = File.waitForInput(on: [client, server]).first, let bytes = try? ready.read(upTo: 1 << 16),
            !bytes.isEmpty
        {
            let text = String(decoding: bytes.prefix(2_000), as: UTF8.self)
            if ready === client, text.prefix(while: { $0 != "\r\n" }).hasSuffix(" HTTP/1.1") {
                state.requests.withLock { $0.append(text) }
                fault = state.faults.withLock { all in
                    all.firstIndex { text.hasPrefix($0.request) }.map { all.remove(at: $0).fault }
                }
                sent = 0
            }
            switch (fault, ready === client) {
            case (.answer(let status, let headers, let body), true):
                let lines =
                    ["HTTP/1.1 \(status) Planned", "Content-Length: \(body.utf8.count)", "Connection: close"] + headers
                write(Array((lines + ["", body]).joined(separator: "\r\n").utf8), to: client)
                while (try? client.read(upTo: 1 << 16))?.isEmpty == false {}
                return
            case (.cutRequest(let limit), true) where sent + bytes.count > limit:
                return write(Array(bytes.prefix(limit - sent)), to: server)
            case (.cutReply(let limit), false) where !text.hasPrefix("HTTP/1.1 100"):
                return write(Array(bytes.prefix(limit)), to: client)
            case (.loseReply(let status), false) where !text.hasPrefix("HTTP/1.1 100"):
                if let status {
                    return write(Array("HTTP/1.1 \(status) Planned\r\nContent-Length: 0\r\n\r\n".utf8), to: client)
                }
            default:
                if ready === client { sent += bytes.count }
                write(bytes, to: ready === client ? server : client)
            }
        }
    }

    private static func write(_ bytes: [UInt8], to socket: File) {
        _ = send(socket.descriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL))
    }
}
