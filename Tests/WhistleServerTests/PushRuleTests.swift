#if Server
    import Testing
    import WhistleModel

    @testable import WhistleClient
    @testable import WhistleServer

    /// Nothing here connects anywhere.
    @Suite struct PushRuleTests {
        @Test func theExampleOfRFC8291IsEncryptedByteForByte() throws {
            let bytes = { [UInt8](base64URL: $0) ?? [] }
            let sender = try #require(P256Key(secret: bytes("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw")))
            let body = PushEncoding.encrypt(
                Array("When I grow up, I want to be a watermelon".utf8),
                for: bytes("BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"),
                secret: bytes("BTBZMqHH6r4Tts7J_aSIgg"), sender: sender, salt: bytes("DGv6ra1nlYgDCS1FRnbzlw"))
            #expect(
                body?.base64URL == """
                    DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8\
                    wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN
                    """)
        }

        @Test func theContactIsThePublicAddressOrNoAddress() throws {
            #expect(
                PushSender.contact(at: try ServerAddress("http://Tunes.example.org:8443/a"))
                    == "https://tunes.example.org")
            for host in ["pi.local", "pi.local.", "pi", "localhost", "pi.home.arpa", "192.168.1.9", "[fd00::1]"] {
                #expect(PushSender.contact(at: try ServerAddress("https://" + host)).hasPrefix("mailto:"), "\(host)")
            }
        }

        @Test func aWaitIsSecondsOrADate() throws {
            func wait(_ text: String) -> Duration? { HTTPHead(headers: ["retry-after": text]).retryAfter }
            #expect(
                wait("86400") == .seconds(86_400) && wait("Sun, 06 Nov 1994 08:49:37 GMT") == .zero
                    && wait("soon") == nil)
            let seconds = Int(try #require(wait("Fri, 01 Jan 2100 00:00:00 GMT")).components.seconds)
            #expect(abs(Timestamp.now.secondsSince1970 + seconds - 4_102_444_800) < 600)
        }

        @Test func aKeyThatIsNoPointOfTheCurveIsRefused() {
            var bent = P256Key().publicKey
            bent[64] ^= 1
            for key in [bent, [], [4] + [UInt8](repeating: 0, count: 64), [UInt8](repeating: 255, count: 65)] {
                #expect(P256Key().sharedSecret(with: key) == nil)
            }
        }

        @Test(arguments: [
            "https://fcm.googleapis.com/fcm/send/a:b", "https://FCM.googleapis.com:443/x",
            "https://updates.push.services.mozilla.com/wpush/v2/x", "https://web.push.apple.com/x",
            "https://wns2-par02p.notify.windows.com/w/?token=a%2b", "https://push.example.org/x",
            "https://push.example.net:8443/x",
        ])
        func knownAndAddedServicesAreAccepted(address: String) throws {
            let endpoint = try PushEndpoint(address, addedHosts: ["Push.example.org", "push.example.net:8443"])
            #expect(endpoint.url == address && !endpoint.origin.hasSuffix(":443"))
        }

        @Test(arguments: [
            "", "https://", "http://fcm.googleapis.com/x", "ftp://fcm.googleapis.com/x", "https://other.example/x",
            "https://fcm.googleapis.com.other.example/x", "https://fcm.googleapis.com@other.example/x",
            "https://other.example/fcm.googleapis.com", "https://other.example?.push.apple.com/x",
            "https://other.example#.push.apple.com/x", #"https://other.example\.push.apple.com/x"#,
            "https://other.example%2f.push.apple.com/x", "https://a@web.push.apple.com/x", "https://xpush.apple.com/x",
            "https://fcm.googleapis.com:8443/x", "https://fcm.googleapis.com./x", "https://fcm.googleapis.com/a b",
            "https://fcm.googleapis.com/\r\nHost: x", "https://é.push.apple.com/x", "https://127.0.0.1/x",
            "https://[::1]/x", "https://push.example.org:8443/x", "https://a.push.example.org/x",
            "http://push.example.org/x", "https://fcm.googleapis.com/" + String(repeating: "x", count: 3_000),
        ])
        func everyOtherAddressIsRefused(address: String) {
            #expect(throws: (any Error).self) { try PushEndpoint(address, addedHosts: ["push.example.org"]) }
        }
    }
#endif
