#if Server
    import WhistleClient
    import WhistleKit
    import WhistleSystem

    /// Hands one message to a device's push service (RFC 8030).
    struct PushSender: Sendable {
        enum Outcome {
            case taken
            /// The subscription has ended.
            case gone
            /// This message will never be taken.
            case refused(String)
            /// It may be taken later, and not before `wait` has passed.
            case deferred(String, wait: Duration = .zero)
        }

        /// How long a message is of use. A phone that was off for longer has the Inbox.
        static let lifeSeconds: Int = 3 * 24 * 60 * 60

        private static let patience: Duration = .seconds(20)
        /// Services refuse a proof that lasts more than a day, and Apple's wants no more than one new one an hour.
        private static let proofSeconds: Int = 12 * 60 * 60
        /// Of the body of a refusal.
        private static let reasonBytes: Int = 200

        let addedHosts: [String]
        let store: SharedStore
        private let client: HTTPClient = HTTPClient(environment: .current)

        /// By the service and the contact that each names.
        private let proofs: Monitor<[[String]: (value: String, renewal: Timestamp)]> = Monitor([:])

        /// The server's own key, which is made when it is first wanted.
        func key() throws -> P256Key {
            let secret: [UInt8] = try store.readFile { try $0.pushDevices.serverKey { P256Key().secret } }
            guard let key = P256Key(secret: secret) else {
                throw WhistleError(.storeDamaged, "the push key is damaged")
            }
            return key
        }

        func send(_ message: PushMessage, to device: PushDevice) -> Outcome {
            do {
                let deadline: ContinuousClock.Instant = .now + Self.patience
                var body: [UInt8] = []
                let head: HTTPHead = try client.send(request(message, to: device)) { _ in
                    guard .now < deadline else { throw HTTPError.silent }
                } receive: { _, bytes in
                    body += bytes.prefix(Self.reasonBytes - body.count)
                }
                // Microsoft's gives its reason in a header, and throttles with 406.
                let reason: String =
                    head.headers["x-wns-error-description"] ?? String(decoding: body, as: UTF8.self).trimmed
                let cause: String =
                    "the push service answered \(head.status)" + (reason.isEmpty ? "" : ": \(reason.visible)")
                let wait: Duration = min(head.retryAfter ?? .zero, .seconds(Self.lifeSeconds))
                return switch head.status {
                case 200..<300: .taken
                case 404, 410: .gone
                case 406, 408, 429, 500...: .deferred(cause, wait: wait)
                default: .refused(cause)
                }
            } catch let error as WhistleError {
                return error.code == .usage ? .refused(error.message) : .deferred(error.message)
            } catch {
                return .deferred(String(describing: error))
            }
        }

        private func request(_ message: PushMessage, to device: PushDevice) throws -> HTTPRequest {
            // The owner may have taken a host back since the device subscribed.
            let endpoint = try PushEndpoint(device.endpoint, addedHosts: addedHosts)
            guard let body = PushEncoding.encrypt(try message.jsonBytes(), for: device.publicKey, secret: device.secret)
            else { throw WhistleError.usage("the device's key is damaged") }
            var request = HTTPRequest("POST", endpoint.url)
            request.headers = [
                "Authorization": try proof(for: endpoint.origin),
                "Content-Encoding": "aes128gcm", "Content-Type": "application/octet-stream",
                "TTL": "\(Self.lifeSeconds)",
                // Without this, a phone that is asleep gets it when it next wakes.
                "Urgency": "high",
            ]
            request.body = [.bytes(body)]
            request.isRepeatable = true
            request.avoidsProxy = ServerAddress(stored: endpoint.origin).isLoopback
            return request
        }

        private func proof(for origin: String) throws -> String {
            let key: P256Key = try key()
            let contact: String = Self.contact(at: try store.readFile { try $0.roster.address() })
            return try proofs.withLock { proofs in
                proofs = proofs.filter { $0.value.renewal > .now }
                if let known = proofs[[origin, contact]] { return known.value }
                let value: String = try PushEncoding.authorization(
                    by: key, for: origin, contact: contact, until: .now + Self.proofSeconds)
                proofs[[origin, contact]] = (value, .now + Self.proofSeconds / 2)
                return value
            }
        }

        /// Where a service's keepers can find the sender. Apple's refuses a name that exists only on a private network.
        static func contact(at address: ServerAddress?) -> String {
            address?.publicHost.map { "https://\($0)" } ?? "mailto:whistle@example.org"
        }
    }
#endif
