#if Server
    internal import FoundationEssentials
    import CNettle
    import WhistleModel
    import WhistleSystem

    /// What goes to a push service: a body that only the browser can read, and proof of who sends it.
    enum PushEncoding {
        /// 4096, the most that a service must take. A message is a single record.
        private static let recordSize: [UInt8] = [0, 0, 0x10, 0]
        private static let lastRecord: UInt8 = 2
        private static let tagSize: Int = 16
        private static let hashSize: Int = 32

        /// RFC 8291. Nil if the browser's `key` is no point of the curve. Each message needs a new `sender` and `salt`.
        static func encrypt(
            _ message: [UInt8], for key: [UInt8], secret: [UInt8], sender: P256Key = P256Key(),
            salt: [UInt8] = Random.bytes(16)
        ) -> [UInt8]? {
            guard let shared = sender.sharedSecret(with: key) else { return nil }
            let parties: [UInt8] = Array("WebPush: info\0".utf8) + key + sender.publicKey
            let material: [UInt8] = derive(32, from: shared, salt: secret, info: parties)
            let cipherKey: [UInt8] = derive(
                16, from: material, salt: salt, info: Array("Content-Encoding: aes128gcm\0".utf8))
            let nonce: [UInt8] = derive(12, from: material, salt: salt, info: Array("Content-Encoding: nonce\0".utf8))
            let record: [UInt8] = message + [lastRecord]
            var sealed: [UInt8] = Array(repeating: 0, count: record.count + tagSize)
            whistle_aes128_gcm(cipherKey, nonce, record, record.count, &sealed)
            return [salt, recordSize, [UInt8(sender.publicKey.count)], sender.publicKey, sealed].flatMap(\.self)
        }

        /// RFC 8292: the value of `Authorization`. `contact` is where the service's keepers can find the sender.
        static func authorization(by key: P256Key, for origin: String, contact: String, until expiry: Timestamp) throws
            -> String
        {
            let header: JSONObject = ["typ": "JWT", "alg": "ES256"]
            let claims: JSONObject = [
                "aud": origin, "exp": expiry.secondsSince1970, "sub": contact,
            ]
            let signed: String = try [header, claims].map { try $0.jsonBytes().base64URL }.joined(separator: ".")
            return "vapid t=\(signed).\(key.signature(of: Array(signed.utf8)).base64URL), k=\(key.publicKey.base64URL)"
        }

        /// HKDF (RFC 5869), which for no more than one hash's bytes is two HMACs.
        private static func derive(_ count: Int, from secret: [UInt8], salt: [UInt8], info: [UInt8]) -> [UInt8] {
            Array(hmac(of: info + [1], key: hmac(of: secret, key: salt)).prefix(count))
        }

        private static func hmac(of input: [UInt8], key: [UInt8]) -> [UInt8] {
            var output: [UInt8] = Array(repeating: 0, count: hashSize)
            whistle_hmac(key, key.count, input, input.count, &output)
            return output
        }
    }

    extension [UInt8] {
        /// Reads Base64 in the alphabet for addresses, with or without its padding.
        init?(base64URL text: String) {
            let digits: String = String(text.compactMap { $0 == "-" ? "+" : $0 == "_" ? "/" : $0 == "=" ? nil : $0 })
            guard let data = Data(base64Encoded: digits + String(repeating: "=", count: -digits.utf8.count & 3)) else {
                return nil
            }
            self.init(data)
        }

        var base64URL: String {
            String(
                Data(self).base64EncodedString().compactMap { $0 == "+" ? "-" : $0 == "/" ? "_" : $0 == "=" ? nil : $0 }
            )
        }
    }
#endif
