#if Server
    import Foundation
    import ProgramTestSupport
    import Testing
    import WhistleKit

    @Suite struct BrowserSafetyTests {
        @Test func aLinkBecomesACookieAndLeavesNoTrace() throws {
            try withSite { site in
                let token = try site.invite("carol")
                let tapped = site.stranger.with(["Sec-Fetch-Site": "cross-site"])
                let reply = try tapped("GET /join/\(token)")
                #expect(
                    reply.headers["set-cookie"] == "whistle=\(token); Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax")
                #expect(reply.headers["location"] == "../")
                #expect(reply.headers["referrer-policy"] == "no-referrer")
                #expect(reply.headers["cache-control"] == "no-store")
                let proxied = try tapped.with(["X-Forwarded-Proto": "https"])("GET /join/\(token)")
                #expect(proxied.headers["set-cookie"]?.hasSuffix("; Secure") == true)
                #expect(try site.stranger.signedIn(with: token)("GET /api/session").json["name"].string == "carol")
                #expect(
                    try site.stranger("DELETE /api/session").headers["set-cookie"]?.hasPrefix(
                        "whistle=; Path=/; Max-Age=0") == true)
            }
        }

        @Test(arguments: [
            (["Sec-Fetch-Site": "cross-site"], 403), (["Sec-Fetch-Site": "same-site"], 403),
            (["Origin": "http://other.example"], 403), (["Origin": "null"], 403),
            (["Origin": "http://tunes.example:81", "Host": "tunes.example"], 403),
            (["Origin": "http://tunes.example", "Host": "tunes.example"], 201),
            (["Origin": "https://tunes.example", "X-Forwarded-Host": "tunes.example"], 201),
            (["Origin": "https://tunes.example", "Sec-Fetch-Site": "same-origin"], 201),
        ])
        func onlyThePageItselfMayWrite(headers: [String: String], status: Int) throws {
            try withSite { site in
                let id = try site.record()
                let browser = site.stranger.signedIn(with: try site.invite("carol")).with(headers)
                #expect(try browser("POST /api/whistles/\(id)/suggestions", ["text": "x"]).status == status)
                #expect(try site.local().suggestions(on: id).count == (status == 201 ? 1 : 0))
            }
        }

        @Test func everyAnswerForbidsForeignCodeAndGuessedTypes() throws {
            try withSite { site in
                let id = try site.record()
                for path in ["/", "/join/x", "/nowhere", "/api/whistles", "/api/whistles/\(id)/audio"] {
                    let headers = try site.alice("GET \(path)").headers
                    let policy = try #require(headers["content-security-policy"])
                    #expect(policy.hasPrefix("default-src 'none'") && !policy.contains("unsafe"))
                    #expect(headers["x-content-type-options"] == "nosniff")
                }
            }
        }

        @Test func everyFileOfThePageIsBuiltInAndNoOther() throws {
            let folder = Sandbox.checkout + "/Sources/CPage/Page/"
            try withSite { site in
                for name in try FileManager.default.contentsOfDirectory(atPath: folder) {
                    let reply = try site.stranger("GET /page/\(name)")
                    #expect(try reply.body == Array(Data(contentsOf: URL(fileURLWithPath: folder + name))), "\(name)")
                    #expect(reply.headers["content-type"] != "application/octet-stream")
                    let again = site.stranger.with(["If-None-Match": reply.headers["etag"] ?? ""])
                    #expect(try again("GET /page/\(name)").status == 304)
                }
                for path in ["/page/../Page.c", "/page/%2e%2e%2fPage.c", "/whistle.db"] {
                    #expect(try site.stranger("GET \(path)").status == 404)
                }
            }
        }

        @Test func aFaultIsExplainedToTheOwnerAndNotToTheClient() throws {
            try withSite { site in
                try RawDatabase(site.store).execute("DROP TABLE subscription")
                let reply = try site.alice("GET /api/subscriptions")
                #expect(reply.status == 500)
                #expect(!reply.text.contains(site.folder.path))
                #expect(site.warnings.count == 1 && site.warnings[0].contains(site.store))
            }
        }
    }
#endif
