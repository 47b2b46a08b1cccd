#if Server
    import AudioTestSupport
    import ProgramTestSupport
    import Testing
    import WhistleKit
    import WhistleSystem

    @Suite struct SongTests {
        @Test func aMemberGetsTwoMinutesOfOneSongADay() throws {
            try withSite { site in
                let path = site.folder["long.wav"]
                try Tones([500, 900, 700], noteLength: 55).clip(sampleRate: 8_000).write(to: path)
                _ = try site.file.songLibrary.add(from: [FilePath(path)]) { _ in }
                func status(_ start: Int, _ client: Client) throws -> Int {
                    try client("GET /api/songs/1/audio?at=\(start)").status
                }
                for start in [0, 10, 20, 40, 60, 100, 80, 5, 0] { #expect(try status(start, site.bob) == 200) }
                let otherDevice = site.stranger.bearing(try site.invite("bob"))
                #expect(
                    try [status(101, site.bob), status(140, otherDevice), status(140, site.alice)] == [403, 403, 200])
                try RawDatabase(site.store).execute("UPDATE heard_excerpt SET created = created - 86400")
                #expect(try status(140, site.bob) == 200 && RawDatabase(site.store).count("heard_excerpt") == 1)
            }
        }
        @Test(.requires("ffmpeg")) func aMemberHearsTwentySecondsAtThePlaceAndNobodyLearnsAPath() throws {
            try withSite(isPublic: true) { site in
                let path = site.folder["secret.wav"]
                try Tones([500, 900, 700], noteLength: 22).clip(sampleRate: 8_000).write(to: path)
                _ = try site.file.songLibrary.add(from: [FilePath(path)]) { _ in }

                let sound = try site.bob("GET /api/songs/1/audio?at=23&seconds=60")
                let heard = try Clip(decoding: site.folder.write(sound.body, to: "heard.mp3")).channel(0)
                #expect(abs(heard.duration - 20) < 0.2 && abs(heard.pitch(from: 1, to: 19) - 900) < 5)
                #expect(try site.stranger("GET /api/songs/1/audio").status == 401)

                try FileSystem.remove(FilePath(path))
                let refusals = try ["at=1", "at=100"].map { try site.bob("GET /api/songs/1/audio?\($0)") }
                #expect(refusals.map(\.status) == [404, 422])
                for reply in refusals + [sound] {
                    #expect(!"\(reply.headers) \(String(decoding: reply.body, as: UTF8.self))".contains("secret"))
                }
            }
        }
    }

    extension PageTests {
        @Test func aHumIsFoundInTheHostsMusicAndItsPlaceIsPlayed() throws {
            try sandbox.addMusic()
            let (server, address) = try sandbox.serve()
            let bob = try browser(for: "bob", at: address)
            try bob.type(sandbox.hum(of: 1), into: "input[type=file]")
            try bob.wait(for: "Noon – Bo", in: ".matches .sure")
            try bob.click(".matches .sure .play")
            try bob.wait(until: "$('.matches .sure audio').currentTime > 0")
            #expect(try bob.faults() == [] && server.isRunning)
        }
    }
#endif
