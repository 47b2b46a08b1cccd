#if Server
    import AudioTestSupport
    import ProgramTestSupport
    import Testing
    import WhistleKit
    import WhistleSystem

    @testable import WhistleServer

    @Suite struct SoundTests {
        private func original(of id: JSON, on site: TestSite) throws -> [UInt8] {
            let file = try File.scratch()
            _ = try site.local().playable(Whistle.ID(Int64(id.int))).write(as: .original, into: file)
            return try file.read(file.status().size, at: 0)
        }

        @Test func aBareUploadTakesItsDetailsFromTheQuery() throws {
            try withSite { site in
                let request =
                    "POST /api/whistles?genre=jazz&comments=a+b%21&private=true&source=/home/me/x.wav&recorded=2020-01-02T03:04:05Z"
                let whistle = try site.alice(request, bytes: TestSite.memo).json
                #expect(
                    whistle.selecting(["genre", "comments", "author", "private", "source", "recorded"]).members.map(
                        \.value.text)
                        == [#""Jazz""#, #""a b!""#, #""alice""#, "true", #""x.wav""#, #""2020-01-02T03:04:05Z""#])
                #expect(try original(of: whistle["id"], on: site) == TestSite.memo)
            }
        }

        @Test(arguments: [1, 4_099, 1 << 20]) func aFormKeepsEveryByteHoweverItIsCut(piece: Int) throws {
            // Samples that look almost like the form's own boundary.
            let nearBoundary = Array("\r\n--\(Form.boundary.dropLast())\r\n--\r\r\n-".utf8)
            let sound = Tones([700], noteLength: piece == 1 ? 0.1 : 3).clip().wav
            let tricky = sound.enumerated().map { $0 < 44 ? $1 : nearBoundary[$0 % nearBoundary.count] }
            let comments = "one\r\ntwo " + String(repeating: "月", count: piece == 1 ? 9 : 9_000)
            let form = Form(
                fields: ["genre": "", "comments": comments, "private": "false"], files: ["Café.wav": tricky]
            ).bytes
            try withSite { site in
                let chunked = site.alice.with(Form.headers).with(["Transfer-Encoding": "chunked"])
                let wire = try chunked.begin("POST /api/whistles")
                for start in stride(from: 0, to: form.count, by: piece) {
                    let chunk = form[start...].prefix(piece)
                    wire.send(Array("\(String(chunk.count, radix: 16))\r\n".utf8) + chunk + [13, 10])
                }
                wire.send("0\r\n\r\n".utf8)
                let reply = try wire.reply()
                try #require(reply.status == 201, "\(reply.text)")
                let whistle = reply.json
                #expect(whistle["comments"].string == comments.replacing("\r\n", with: "\n"))
                #expect(whistle["source"].string == "Café.wav")
                #expect(try original(of: whistle["id"], on: site) == tricky)
            }
        }

        @Test func aBrokenUploadStoresNothing() throws {
            try withSite { site in
                let (client, whole) = (site.alice.with(Form.headers), Form(files: ["a.wav": TestSite.memo]).bytes)
                let two = Form(files: ["a.wav": TestSite.memo, "b.wav": TestSite.memo]).bytes
                for body in [Array(whole.dropLast(500)), two, Form(fields: ["genre": "Jazz"]).bytes, TestSite.memo] {
                    #expect(try client("POST /api/whistles", bytes: body).status == 400)
                }
                #expect(
                    try site.alice.with(["Content-Type": "multipart/form-data"])("POST /api/whistles", bytes: whole)
                        .status == 400)
                try site.alice.begin("POST /api/whistles", length: TestSite.memo.count + 1).send(TestSite.memo)
                #expect(try site.alice("GET /api/whistles").json["whistles"].elements.isEmpty)
            }
        }

        @Test(.requires("ffmpeg")) func soundIsServedAsMP3WithoutItsTags() throws {
            try withSite { site in
                let plain = try site.folder.write(Tones.standard.clip().wav, to: "plain.wav")
                try Programs.ffmpeg(["-i", plain, "-metadata", "artist=Alice Liddell", site.folder["memo.mp3"]])
                let tagged = try Sandbox().bytes(of: site.folder["memo.mp3"])
                try #require(tagged.contains(Array("Liddell".utf8)))
                let reply = try site.bob("GET /api/whistles/\(site.record(tagged))/audio")
                #expect(reply.headers["content-type"] == "audio/mpeg")
                #expect(!reply.text.contains("Liddell"))
                let heard = try Clip(decoding: site.folder.write(reply.body, to: "served.mp3"))
                #expect(heard.differences(from: .standard) == [])
            }
        }

        @Test func aPlayerCanAskForAnyRange() throws {
            try withSite { site in
                let path = "/api/whistles/\(try site.record())/audio"
                let whole = try site.bob("GET \(path)")
                let size = whole.body.count
                #expect(try site.bob("HEAD \(path)").headers["content-length"] == "\(size)")
                let parts = [
                    "0-1": 0..<2, "100-": 100..<size, "-10": size - 10..<size, "5-99999999999999999999": 5..<size,
                ]
                for (asked, range) in parts {
                    let reply = try site.bob.with(["Range": "bytes=\(asked)"])("GET \(path)")
                    #expect(reply.status == 206 && reply.body == Array(whole.body[range]), "\(asked)")
                    #expect(
                        reply.headers["content-range"] == "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(size)")
                }
                for (asked, status) in ["\(size)-": 416, "-0": 416, "9-2": 200, "0-1,5-6": 200, "-": 200, "x-y": 200] {
                    #expect(try site.bob.with(["Range": "bytes=\(asked)"])("GET \(path)").status == status, "\(asked)")
                }
                #expect(try site.bob.with(["Range": "bytes=0-1", "If-Range": "\"old\""])("GET \(path)").status == 200)
            }
        }

        @Test func theCacheKeepsWhatWasUsedLastWithinBothBounds() throws {
            let cache = AudioCache(limits: ServerLimits(cachedFiles: 2, cachedBytes: 100))
            var converted: [String] = []
            for (key, size) in [("a", 1), ("b", 1), ("a", 1), ("c", 1), ("a", 1), ("b", 1), ("large", 100), ("b", 1)] {
                let file = try cache.file(for: key) {
                    converted.append(key)
                    try $0.write([UInt8](repeating: 0, count: size))
                }
                #expect(try file.status().size == size)
            }
            #expect(converted == ["a", "b", "c", "b", "large", "b"])
        }
    }
#endif
