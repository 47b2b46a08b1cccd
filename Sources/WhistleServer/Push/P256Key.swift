#if Server
    import CNettle
    import WhistleSystem

    /// A private key on the curve P-256.
    struct P256Key: Sendable {
        /// The first byte of a point that is written out in full.
        private static let uncompressed: UInt8 = 4

        let secret: [UInt8]
        /// 65 bytes, as browsers take it.
        let publicKey: [UInt8]

        init() {
            // One draw in four billion is past the curve's order.
            self = P256Key(secret: Random.bytes(32)) ?? P256Key()
        }

        init?(secret: [UInt8]) {
            var point: [UInt8] = Array(repeating: 0, count: 64)
            guard secret.count == 32, whistle_p256_multiply(secret, nil, &point) else { return nil }
            self.secret = secret
            publicKey = [Self.uncompressed] + point
        }

        /// The secret that this key and another's have in common; nil if that is no point of the curve.
        func sharedSecret(with other: [UInt8]) -> [UInt8]? {
            var point: [UInt8] = Array(repeating: 0, count: 64)
            guard other.count == 65, other[0] == Self.uncompressed else { return nil }
            return whistle_p256_multiply(secret, Array(other[1...]), &point) ? Array(point[..<32]) : nil
        }

        /// ES256.
        func signature(of message: [UInt8]) -> [UInt8] {
            let random: @convention(c) (UnsafeMutableRawPointer?, Int, UnsafeMutablePointer<UInt8>?) -> Void = {
                $2?.update(from: Random.bytes($1), count: $1)
            }
            var signature: [UInt8] = Array(repeating: 0, count: 64)
            _ = whistle_p256_sign(secret, SHA256.hash(message), random, &signature)
            return signature
        }
    }
#endif
