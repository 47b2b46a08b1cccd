#if Server
    import WhistleModel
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
        /// Services want one, and Apple's refuses `localhost`.
        private static let defaultContact: String = "mailto:whistle@example.org"

        let addedHosts: [String]
        let store: SharedStore
        private let client: HTTPClient = HTTPClient(environment: .current)

        init(addedHosts: [String], store: SharedStore) {
            self.addedHosts = addedHosts
            self.store = store
        }

        /// The server's own key, which is made when it is first wanted.
        func key() throws -> P256Key {
            let secret: [UInt8] =
                try store.readFile { try $0.pushDevices.serverKey() }
                ?? store.writeFile { try $0.pushDevices.serverKey(orElse: P256Key().secret) }
            guard let key = P256Key(secret: secret) else {
                throw WhistleError(.storeDamaged, "the push key is damaged")
            }
            return key
        }

        func send(_ message: PushMessage, to device: PushDevice) -> Outcome {
            do {
                let deadline: ContinuousClock.Instant = .now + Self.patience
                let head: HTTPHead = try client.send(request(message, to: device)) { _ in
                    guard .now < deadline else { throw HTTPError.silent }
                } receive: { _, _ in
                }
                let cause: String = "the push service answered \(head.status)"
                let seconds: UInt16 = head.headers["retry-after"].flatMap { UInt16($0) } ?? 0
                return switch head.status {
                case 200..<300: .taken
                case 404, 410: .gone
                case 408, 429, 500...: .deferred(cause, wait: .seconds(seconds))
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
            let address: ServerAddress? = try store.readFile { try $0.roster.address() }
            let contact: String? = address.flatMap { $0.isEncrypted && !$0.isLoopback ? $0.description : nil }
            var request = HTTPRequest("POST", endpoint.url)
            request.headers = [
                "Authorization": try PushEncoding.authorization(
                    by: key(), for: endpoint.origin, contact: contact ?? Self.defaultContact),
                "Content-Encoding": "aes128gcm", "Content-Type": "application/octet-stream",
                "TTL": "\(Self.lifeSeconds)",
            ]
            request.body = [.bytes(body)]
            request.isRepeatable = true
            request.avoidsProxy = ServerAddress(stored: endpoint.origin).isLoopback
            return request
        }
    }
#endif
