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
            _ = try site.member().writeSound(of: Whistle.ID(Int64(id.int)), as: .original, part: .whole, into: file)
            return try file.read(file.status().size, at: 0)
        }

        @Test func aBareUploadTakesItsDetailsFromTheQuery() throws {
            try withSite { site in
                let request =
                    "POST /api/whistles?genre=jazz&comments=a+b%21&private=true&source=/home/me/x.wav&recorded=2020-01-02T03:04:05Z"
                let whistle = try site.alice(request, bytes: TestSite.memo).json
                #expect(
                    ["genre", "comments", "author", "private", "source", "recorded"].map { whistle[$0].text }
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

        @Test func aQuoteInAFilesNameIsKept() throws {
            try withSite { site in
                let form = Form(files: ["%22Take Five%22 100%.wav": TestSite.memo]).bytes
                let reply = try site.alice.with(Form.headers)("POST /api/whistles", bytes: form)
                #expect(reply.json["source"].string == #""Take Five" 100%.wav"#)
            }
        }

        @Test func aLongRecordingIsTheSameWhileItIsConvertedAndAfterwards() throws {
            try withSite { site in
                let long = Tones([700, 900], noteLength: 31).clip(sampleRate: 8_000).wav
                let path = "/api/whistles/\(try site.record(long))/audio"
                let first = try site.bob("GET \(path)")
                #expect(first.headers["content-length"] == "\(first.body.count)")
                #expect(try site.bob("GET \(path)").body == first.body)
                for range in [0..<2, 1_000..<1_100, 500_000..<first.body.count] {
                    let part = site.bob.with(["Range": "bytes=\(range.lowerBound)-\(range.upperBound - 1)"])
                    #expect(try part("GET \(path)").body == Array(first.body[range]))
                }
                let id = try site.record(first.body)
                #expect(try (62..<62.2).contains(site.bob("GET /api/whistles/\(id)").json["duration"].double))
            }
        }

        @Test func aDamagedRecordingIsNotPlayed() throws {
            try withSite { site in
                let id = try site.record()
                try RawDatabase(site.store).execute("UPDATE audio SET sha256 = zeroblob(32)")
                #expect(try site.bob("GET /api/whistles/\(id)/audio").code == "store_damaged")
            }
        }
    }
#endif
