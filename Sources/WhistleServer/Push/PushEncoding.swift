#if Server
    import CNettle
    import WhistleModel
    import WhistleSystem

    /// What goes to a push service: a body that only the browser can read, and proof of who sends it.
    enum PushEncoding {
        /// 4096, the most that a service must take. A message is a single record.
        private static let recordSize: [UInt8] = [0, 0, 0x10, 0]
        private static let lastRecord: UInt8 = 2
        private static let tagSize: Int = 16
        /// Services refuse a proof that lasts more than a day.
        private static let proofSeconds: Int = 12 * 60 * 60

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
        static func authorization(by key: P256Key, for origin: String, contact: String) throws -> String {
            let header: JSONObject = ["typ": "JWT", "alg": "ES256"]
            let claims: JSONObject = [
                "aud": origin, "exp": (Timestamp.now + proofSeconds).secondsSince1970, "sub": contact,
            ]
            let signed: String = try [header, claims].map { try $0.jsonBytes().base64URL }.joined(separator: ".")
            return "vapid t=\(signed).\(key.signature(of: Array(signed.utf8)).base64URL), k=\(key.publicKey.base64URL)"
        }

        private static func derive(_ count: Int, from secret: [UInt8], salt: [UInt8], info: [UInt8]) -> [UInt8] {
            var output: [UInt8] = Array(repeating: 0, count: count)
            whistle_hkdf(salt, salt.count, secret, secret.count, info, info.count, &output, count)
            return output
        }
    }
#endif
