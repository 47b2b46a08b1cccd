#if Remote
    import WhistleSystem

    /// One request under way: what libcurl's callbacks read and write.
    final class Transfer {
        let request: HTTPRequest
        private(set) var head: HTTPHead = HTTPHead()
        /// libcurl takes a connection that ends in the middle of the head for an answer without a body.
        private(set) var isHeadWhole: Bool = false
        /// What ended it from our side.
        private(set) var failure: (any Error)?

        private let tick: (Int) throws -> Void
        private let receive: (HTTPHead, [UInt8]) throws -> Void
        private var unsent: ArraySlice<HTTPRequest.Piece>
        /// Within the first of `unsent`.
        private var offset: Int = 0
        private var moved: Int = 0
        private var lastMoved: ContinuousClock.Instant = .now

        init(
            _ request: HTTPRequest, tick: @escaping (Int) throws -> Void,
            receive: @escaping (HTTPHead, [UInt8]) throws -> Void
        ) {
            self.request = request
            self.tick = tick
            self.receive = receive
            unsent = request.body.filter { $0.size > 0 }[...]
        }

        /// Runs a callback's work. Nil means that it failed, and libcurl must stop.
        static func attempt<Result>(on context: UnsafeMutableRawPointer?, _ work: (Transfer) throws -> Result)
            -> Result?
        {
            guard let transfer = context.map({ Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }),
                transfer.failure == nil
            else { return nil }
            do { return try work(transfer) } catch { transfer.failure = error }
            return nil
        }

        /// Puts the next of the body into `buffer`, and returns how much that was.
        func fill(_ buffer: UnsafeMutableRawBufferPointer) throws -> Int {
            guard let piece = unsent.first else { return 0 }
            let count: Int = min(buffer.count, piece.size - offset)
            switch piece {
            case .bytes(let bytes): buffer.copyBytes(from: bytes[offset..<offset + count])
            case .file(let file, _):
                let bytes: [UInt8] = try file.read(count, at: offset)
                guard bytes.count == count else {
                    throw HTTPError.broken("\(file.name) shrank while it was being sent")
                }
                buffer.copyBytes(from: bytes)
            }
            offset += count
            if offset == piece.size {
                unsent.removeFirst()
                offset = 0
            }
            return count
        }

        /// Takes a line of the head. A status line starts a new one, as after `100 Continue`.
        func take(headLine bytes: UnsafeRawBufferPointer) {
            let line = String(decoding: bytes.prefix { $0 != 0x0D && $0 != 0x0A }, as: UTF8.self)
            if line.isEmpty {
                isHeadWhole = head.status >= 200
            } else if line.hasPrefix("HTTP/") {
                isHeadWhole = false
                head = HTTPHead(status: line.split(separator: " ").dropFirst().first.flatMap { Int($0) } ?? 0)
            } else if let colon = line.firstIndex(of: ":") {
                head.headers[line[..<colon].lowercased()] = String(line[colon...].dropFirst().drop { $0 == " " })
            }
        }

        func take(body bytes: UnsafeRawBufferPointer) throws { try receive(head, Array(bytes)) }

        func note(sent: Int, received: Int) throws {
            if sent + received != moved { lastMoved = .now }
            moved = sent + received
            guard .now - lastMoved < request.silenceLimit else { throw HTTPError.silent }
            try tick(sent)
        }
    }
#endif
