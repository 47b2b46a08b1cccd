import AudioTestSupport
import ProgramTestSupport
import Testing
import WhistleSystem

struct SongNamingTests {
    static let fixtures = Sandbox.checkout + "/Tests/Fixtures/music"

    let app: Sandbox

    init() throws { app = try Sandbox() }

    /// These fields of each song, joined by bars.
    func songs(_ keys: String...) throws -> [String] {
        try app.json("songs", "list", "--all")["songs"].elements.map { song in
            keys.map { song[$0].isNull ? "" : song[$0].string ?? song[$0].text }.joined(separator: "|")
        }
    }

    func lyrics(of id: Int) throws -> [String] {
        try app.json("songs", "show", "\(id)")["lyrics"].elements.map {
            "\($0["time"].double) \($0["text"].string ?? "")"
        }
    }

    @Test(.requires("ffmpeg")) func namesComeFromTheTagsOfEveryKindOfFile() throws {
        let endings = ["flac", "m4a", "mka", "mp3", "ogg", "opus", "wav", "wv"]
        let tags = ["title=Jóga", "artist=Björk", "album=Homogenic", "date=1997-09-22", "genre=Pop"].flatMap {
            ["-metadata", $0]
        }
        _ = try Programs.ffmpeg(["-i", app.memo("sound/a.wav")] + endings.flatMap { tags + [app.folder["x.\($0)"]] })
        #expect(try app.run(["songs", "add"] + endings.map { "x.\($0)" }).succeeded().errors == "")
        #expect(
            try songs("title", "artist", "album", "year", "genre")
                == endings.map { _ in "Jóga|Björk|Homogenic|1997|Pop" })
    }

    @Test func withoutTagsTheyComeFromThePath() throws {
        let cases = [
            "99 Red Balloons": "99 Red Balloons|||", "07 Help": "Help|||", "12. Help": "Help|||", "1979": "1979|||",
            "03 - Abba - SOS": "SOS|Abba||", "Abba - Gold - 14 - SOS": "SOS|Abba|Gold|", "1-05 Help": "Help|||",
            "Nena/Nena/01 Kino": "Kino|Nena|Nena|", "Nena/Nena/12 Rette mich": "Rette mich|Nena|Nena|",
            "Nena/Nena/99 Luftballons": "99 Luftballons|Nena|Nena|",
            "Pop/Nena/1984 - Tag/CD 2/02_Es_regnet": "Es regnet|Nena|Tag|1984",
            "Abba - Arrival (1976)/03-Tiger": "Tiger|Abba|Arrival|1976", "Downloads/misc/7 Rings": "7 Rings|||",
            "Unknown Artist/Unknown Album/01 ...Baby": "...Baby|||",
            ".38 Special/Tour/05 Back": "Back|.38 Special|Tour|",
            "Bo - Noon (Live) [Official Music Video] [dQw4w9WgXcQ]": "Noon (Live)|Bo||",
            "Bo - Dusk [Alternative] (Lyrics)-dQw4w9WgXcQ": "Dusk [Alternative]|Bo||",
            "Video (Remastered)": "Video (Remastered)|||",
        ]
        for (number, name) in cases.keys.enumerated() { try app.memo("music/\(name).wav", number: number) }
        try app.json("songs", "add", "music")
        let expected = cases.map { "\(app.folder["music/\($0).wav"])|\($1)" }
        #expect(try Set(songs("path", "title", "artist", "album", "year")).symmetricDifference(expected) == [])
    }

    @Test(.requires("ffmpeg")) func aPlaceholderIsNoName() throws {
        let titles = [
            "Titel 07", "Track01", "AudioTrack 3", "Дорожка 5", "曲目 11", "トラック 2", "Spår 4", "????", "Song 2",
        ]
        let outputs = titles.enumerated().flatMap {
            ["-metadata", "title=\($1)", "-metadata", "artist=Artiste inconnu", app.folder["music/Ann - n\($0).flac"]]
        }
        try Programs.ffmpeg(["-i", app.memo("music/._a.wav")] + outputs)
        try app.json("songs", "add", "music")
        #expect(try songs("title", "artist") == (0..<8).map { "n\($0)|Ann" } + ["Song 2|"])
    }

    @Test func lyricsBesideASongAreStoredWithTheirTimesAndSearched() throws {
        try app.memo("music/a.wav")
        try app.json("songs", "add", "music")
        let text =
            "[ar:Ann]\r\n[offset:+500]\r\n[00:12.50][01:02.5]Éclair <00:13.00> de lune\r\n[00:20]\r\n[00:30.000][Chorus]"
        let wide: [UInt8] = [0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
        for bytes in [Array(("\u{FEFF}" + text).utf8), wide, text.unicodeScalars.map { UInt8($0.value) }] {
            try app.folder.write(bytes, to: "music/A.LRC")
            #expect(try app.json("songs", "update")["updated"].int == 1)
            #expect(try lyrics(of: 1) == ["12.0 Éclair de lune", "29.5 [Chorus]", "62.0 Éclair de lune"])
        }
        #expect(
            try app.json("songs", "list", "--search", "eclair lune")["songs"].each("hasLyrics").map(\.bool) == [true])
        try app.shell("rm music/A.LRC; whistle songs update").succeeded()
        #expect(
            try songs("hasLyrics") == ["false"] && app.json("songs", "list", "-s", "lune")["songs"].elements.isEmpty)
    }

    #if Tags
        @Test(.requires("ffmpeg")) func everyFolderOfTheFixturesGivesItsNames() throws {
            let rows = try String(decoding: app.bytes(of: Self.fixtures + "/expected.tsv"), as: UTF8.self)
                .split(separator: "\n").dropFirst().map { $0.split(separator: "\t", omittingEmptySubsequences: false) }
            let folders = Dictionary(grouping: rows) { $0[0] }
            #expect(folders.count == 18)
            for (folder, rows) in folders {
                let own = app.using(store: "\(folder).db")
                let flags = rows[0][1].split(separator: " ").map(String.init)
                let errors = try own.run(["songs", "add", "\(Self.fixtures)/\(folder)"] + flags).succeeded().errors
                #expect(errors.isEmpty || folder == "windows-quotes" && errors.contains("--encoding"), "\(errors)")
                let found = try own.run("songs", "list").lines.map {
                    $0.split(separator: "\t", omittingEmptySubsequences: false)[1...2].joined(separator: "|")
                }
                #expect(found.sorted() == rows.map { "\($0[2])|\($0[3])" }.sorted(), "\(folder)")
            }
        }

        @Test(.requires("ffmpeg")) func anEncodingMendsNamesWithoutHearingAndIsRemembered() throws {
            try app.shell("cp -r \(Self.fixtures)/charset-legacy music; cp music/a.mp3 music/b.mp3").succeeded()
            #expect(try app.run("songs", "add", "music").errors.ranges(of: "--encoding").count == 1)
            let deaf = try app.finding([], scripts: ["ffmpeg": "exit 127"])
            #expect(try deaf.run("songs", "add", "music", "--encoding", "cp1251").succeeded().errors == "")
            #expect(try app.shell("mkdir music/c; cp music/a.mp3 music/c; whistle songs update").errors == "")
            #expect(try songs("id", "title") == (1...3).map { "\($0)|Тихая гавань" })
            try app.expectRefusal(
                ["songs", "add", "music", "--encoding", "klingon"], code: 64, saying: "is not an encoding")
        }

        @Test(.requires("ffmpeg")) func theCommandThatMendsNamesCoversEveryAlbum() throws {
            try app.shell("mkdir music; for a in a b; do cp -r \(Self.fixtures)/charset-legacy music/$a; done")
            #expect(try app.run("songs", "add", "music").errors.hasSuffix("NAME \(app.folder["music"])\n"))
        }

        @Test(.requires("ffmpeg")) func timedLyricsComeFromID3AndAnOddCommentIsNotDamage() throws {
            func frame(_ name: String, _ body: [UInt8]) -> [UInt8] {
                name.utf8 + [0, 0, 0, UInt8(body.count), 0, 0] + body
            }
            let syllables = [("Har", 1), ("bour", 2), ("\nlights", 4)].flatMap {
                (text: String, time: UInt8) -> [UInt8] in
                Array(text.utf8) + [0, 0, 0, time, 0]
            }
            let frames =
                frame("COMM", [1] + "engno mark".utf8) + frame("USLT", [0] + "eng\0plain".utf8)
                + frame("SYLT", [0] + "eng".utf8 + [2, 1, 0] + syllables)
            let sound = try app.bytes(of: Self.fixtures + "/bins/Harbour Lights.mp3")
            try app.folder.write("ID3".utf8 + [3, 0, 0, 0, 0, 0, UInt8(frames.count)] + frames + sound, to: "a.mp3")
            try Programs.ffmpeg(["-i", app.memo(), "-metadata", "lyrics=one\r\n\r\ntwo", app.folder["b.m4a"]])
            #expect(try app.run("songs", "add", "a.mp3", "b.m4a").succeeded().errors == "")
            #expect(try lyrics(of: 1) == ["0.256 Harbour", "1.024 lights"] && lyrics(of: 2) == ["nan one", "nan two"])
        }

        static let sheet = """
            REM GENRE Sea Shanty
            REM DATE 1984
            REM COMMENT "no UPDATE"
            PERFORMER "Ann"
            TITLE "Tides"
            FILE "C:\\Rips\\Image.wav" WAVE
              TRACK 01 AUDIO
                TITLE "The "Ebb" Café"
                INDEX 01 00:00:00
              track 02 audio
                title Rock 'n' Roll
                PERFORMER "Bo"
                INDEX 00 00:00:60
                INDEX 01 00:01:00
            """

        /// Writes two seconds as `music/NAME`, with a tone for each.
        func image(_ name: String, options: [String] = []) throws {
            try FileSystem.createFolder(FilePath(app.folder["music"]))
            let wav = try app.folder.write(Tones([440, 660], noteLength: 1).clip(sampleRate: 8_000).wav, to: "in.wav")
            try Programs.ffmpeg(["-i", wav] + options + [app.folder["music/\(name)"]])
        }

        @Test(.requires("ffmpeg"), arguments: ["image.flac", "Other name.wv", "embedded.flac"])
        func aCueSheetMakesASongOfEachTrack(name: String) throws {
            let isEmbedded = name == "embedded.flac"
            try image(name, options: isEmbedded ? ["-metadata", "cuesheet=" + Self.sheet] : [])
            let fromWindows = Self.sheet.replacing("\n", with: "\r\n").unicodeScalars.map { UInt8($0.value) }
            if !isEmbedded { try app.folder.write(fromWindows, to: "music/Tides.cue") }
            try app.json("songs", "add", "music")
            #expect(
                try songs("title", "artist", "album", "year", "genre") == [
                    "The \"Ebb\" Café|Ann|Tides|1984|Sea Shanty", "Rock 'n' Roll|Bo|Tides|1984|Sea Shanty",
                ])
            let second = try app.json("songs", "show", "2")
            #expect(second["start"].double == 1 && abs(second["duration"].double - 1) < 0.01)
        }

        @Test(.requires("ffmpeg")) func aTrackIsPlayedFromItsOwnStartAndOutlastsChangesToItsSheet() throws {
            try image("Image.flac")
            try app.json("songs", "add", "music")
            try app.folder.write(Self.sheet.utf8, to: "music/a.cue")
            try app.folder.write("[00:00.2]first\n[00:01.5]second".utf8, to: "music/Image.lrc")
            try app.json("songs", "update")
            #expect(try songs("id", "artist") == ["1|Ann", "2|Bo"] && lyrics(of: 2) == ["0.5 second"])
            let logged = try app.finding(["ffmpeg"], scripts: ["aplay": "cat > \(app.folder["played"])"])
            for (id, pitch) in [("1", 440.0), ("2", 660)] {
                try logged.json("songs", "play", id, "--at", "0.5")
                let bytes = try app.bytes(of: "played")
                let highs = stride(from: 1, to: bytes.count, by: 2).map { Int8(bitPattern: bytes[$0]) }
                let waves = zip(highs, highs.dropFirst()).count { $0 < 0 && $1 >= 0 }
                #expect(abs(Double(waves) - pitch / 2) < 5)
            }
            try app.expectRefusal(["songs", "play", "1", "--at", "1.5"], saying: "past the end")
            try app.shell("whistle songs remove 1; mv music/Image.flac music/a.flac; sed -i s/Bo/Cy/ music/a.cue")
            try app.finding([], scripts: ["ffmpeg": "exit 127"]).json("songs", "update")
            #expect(try songs("id", "artist") == ["2|Cy"])
            #expect(try app.json("songs", "add", "music/a.cue")["added"].int == 1)
            #expect(try app.shell("sed -i /INDEX/d music/a.cue; whistle songs update").code == 1)
            #expect(try songs("id") == ["2", "3"])
        }

        @Test(.requires("ffmpeg")) func theMarksOfAFLACFileMakeTracks() throws {
            try image("Tides.flac")
            // An offset in frames and a number, 26 bytes of codes and flags, and the indexes.
            func track(_ number: UInt8, at frame: UInt16, indexes: [UInt8]) -> [UInt8] {
                let head: [UInt8] = [0, 0, 0, 0, 0, 0, UInt8(frame >> 8), UInt8(frame & 255), number]
                var bytes = head + [UInt8](repeating: 0, count: 26)
                bytes.append(UInt8(indexes.count))
                for index in indexes { bytes += [0, 0, 0, 0, 0, 0, 0, 0, index, 0, 0, 0] }
                return bytes
            }
            let tracks = [
                track(1, at: 0, indexes: [1]), track(2, at: 8_000, indexes: [1]), track(255, at: 16_000, indexes: []),
            ]
            let block = tracks.reduce([UInt8](repeating: 0, count: 395) + [3], +)
            var bytes = try app.bytes(of: "music/Tides.flac")
            let header: [UInt8] = [5, 0, UInt8(block.count / 256), UInt8(block.count % 256)]
            bytes.insert(contentsOf: header + block, at: 42)
            try app.folder.write(bytes, to: "music/Tides.flac")
            try app.json("songs", "add", "music")
            #expect(try songs("title") == ["Tides, track 1", "Tides, track 2"])
            #expect(try app.json("songs", "show", "2")["start"].double == 1)
        }

        @Test(.requires("ffmpeg")) func aHumIsPlacedFromTheStartOfItsTrack() throws {
            let parts = try [0, 1].flatMap { ["-i", try app.song($0, at: "\($0).wav")] }
            try FileSystem.createFolder(FilePath(app.folder["music"]))
            let join = "[0]apad,atrim=0:40[a];[a][1]concat=v=0:a=1"
            try Programs.ffmpeg(parts + ["-filter_complex", join, app.folder["music/Image.wav"]])
            try app.folder.write(Self.sheet.replacing("00:01:00", with: "00:40:00").utf8, to: "music/Image.cue")
            try app.json("songs", "add", "music")
            let match = try #require(app.json("identify", app.hum(of: 1))["matches"].elements.first)
            #expect(match["title"].string == "Rock 'n' Roll" && abs(match["at"].double - 10) < 2)
        }

        @Test(.requires("ffmpeg"), arguments: [("00:00:00", "out of order"), ("09:00:00", "ends before 1 track")])
        func aSheetThatDoesNotFitIsReportedAndTheSoundKept(index: String, cause: String) throws {
            try image("Image.flac")
            try app.folder.write(Self.sheet.replacing("00:01:00", with: index).utf8, to: "music/Image.cue")
            #expect(try app.run("songs", "add", "music").succeeded().errors.contains(cause))
            #expect(try songs("duration").compactMap(Double.init).map { $0.rounded() } == [2])
        }
    #else
        @Test(.requires("ffmpeg")) func aCueSheetNamesTheTraitThatItNeeds() throws {
            #expect(try app.run("songs", "add", Self.fixtures + "/cue-sheet").succeeded().errors.contains("trait Tags"))
        }
    #endif
}
