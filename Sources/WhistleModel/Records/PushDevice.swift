import WhistleCore
import WhistleSystem

/// A browser to which someone's notifications are pushed.
package struct PushDevice: Sendable {
    package let person: PersonName
    /// Its address at a push service.
    package let endpoint: String
    package let publicKey: [UInt8]
    package let secret: [UInt8]

    package init(person: PersonName, endpoint: String, publicKey: [UInt8], secret: [UInt8]) {
        self.person = person
        self.endpoint = endpoint
        self.publicKey = publicKey
        self.secret = secret
    }

    package var id: [UInt8] { SHA256.hash(endpoint.utf8) }
}

/// The JSON of a browser's `PushSubscription`.
package struct BrowserSubscription: RequestBody {
    package struct Keys: Codable, Sendable {
        package let p256dh: String
        package let auth: String
    }

    package let endpoint: String
    package let keys: Keys?
    /// Browsers send it. A subscription that has expired is known by its 410.
    let expirationTime: Double?

    package enum CodingKeys: CodingKey, CaseIterable { case endpoint, keys, expirationTime }
}
