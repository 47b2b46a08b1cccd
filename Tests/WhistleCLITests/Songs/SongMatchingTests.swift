import AudioTestSupport
import ProgramTestSupport
import Testing

struct SongMatchingTests {
    let app: Sandbox

    init() throws { app = try Sandbox() }

    func answer(to file: String) throws -> JSON {
        let result = try app.json("identify", file)
        #expect(result["confident"].bool == true)
        return try #require(result["matches"].elements.first)
    }

    func screen(_ arguments: String...) throws -> String {
        let terminal = try PseudoTerminal(app, arguments, columns: 120)
        _ = try terminal.finish()
        return terminal.screen
    }

    @Test(.onBothStores) func songsAndTunesAreRankedInOneListAndAnUnpluggedDriveLosesNothing() throws {
        try app.addMusic()
        try app.json("tunes", "add", "--starter")
        try app.json("tunes", "play", "1", "--seconds", "10", "-o", "tune.wav")
        try app.shell("mv music unplugged")
        let song = try answer(to: app.hum(of: 1))
        #expect(
            song.selecting(["title", "artist", "songId", "tuneId"]).text
                == #"{"artist":"Bo","songId":2,"title":"Noon","tuneId":null}"#)
        #expect(abs(song["at"].double - 10) < 1.2)
        #expect(try answer(to: "tune.wav").selecting(["songId", "tuneId"]).text == #"{"songId":null,"tuneId":1}"#)
        #expect(try app.json("identify", app.hum(of: 20))["confident"].bool == false)
    }

    @Test(.onBothStores) func aSuggestionNamesTheArtistAndTheWhistleThatItSolvesIsNoRival() throws {
        try app.addMusic()
        try app.json("record", "--from", app.hum(of: 2))
        #expect(try app.json("identify", "1", "--suggest")["suggestion"]["text"].string == "Dusk – Cy")
        try app.json("solve", "1", "--title", "Dusk – Cy")
        let result = try app.json("identify", app.hum(of: 2))
        #expect(result["confident"].bool == true)
        #expect(result["matches"].each("title").count { $0.string?.hasPrefix("Dusk") == true } == 1)
    }

    @Test func everyDeadEndPointsToSongsAddAndAMatchToItsPlace() throws {
        try app.expectRefusal(["identify", app.hum(of: 0)], saying: "whistle songs add")
        try app.song(0, at: "music/Ann - Dawn.wav")
        #expect(try app.run("tunes", "add", "music").errors.contains("whistle songs add"))
        try app.json("record", "--from", "hum-0.wav")
        #expect(try screen("songs", "add", "music").contains("whistle identify --unsolved"))
        let named = try screen("identify", "1")
        #expect(named.contains("That's Dawn – Ann.") && named.contains("whistle songs play 1 --at 0:"))
        #expect(try screen("identify", app.hum(of: 20)).contains("whistle songs add"))
    }

    @Test func whatAnOlderMethodMadeStillMatchesAndEachPartIsRedoneByItself() throws {
        try app.addMusic()
        try RawDatabase(app.store).execute(
            "UPDATE song_index SET method = 0, data = x'' WHERE song_id = 1; UPDATE song SET method = 0 WHERE id = 2")
        try app.shell("rm music/Ann*")
        #expect(try answer(to: app.hum(of: 0))["songId"].int == 1 && answer(to: app.hum(of: 1))["songId"].int == 2)
        #expect(try app.json("reindex")["songs"].int == 1 && app.json("reindex")["songs"].int == 0)
    }

    @Test(arguments: [
        "song_map SET data = substr(data, 1, 99)", "song_map SET data = zeroblob(length(data))",
        "song_index SET data = substr(data, 1, 99)", "song_coarse_index SET data = substr(data, 1, 99)",
    ])
    func damageFailsTheCheckAndAReindexMendsIt(damage: String) throws {
        try app.json("songs", "add", app.song(0, at: "a.wav"))
        try RawDatabase(app.store).execute("UPDATE \(damage)")
        #expect(try app.run("check").output.contains("the map of song 1 is damaged"))
        #expect(try app.run("identify", app.hum(of: 0)).code == 0)
        #expect(try app.json("reindex")["songs"].int == 1 && app.json("check")["ok"].bool == true)
        #expect(try answer(to: "hum-0.wav")["songId"].int == 1)
    }

    @Test(.requires(SoundServer.programs)) func aSongIsPlayedFromThePlaceThatIsAskedFor() throws {
        try Tones([500, 900, 700], noteLength: 1).clip().write(to: app.folder["song.wav"])
        try app.json("songs", "add", "song.wav")
        let server = try SoundServer()
        let heard = try server.listen {
            try app.hearing(server).json("songs", "play", "1", "--at", "1", "--seconds", "1")
        }
        #expect(heard.trimmed.differences(from: Tones([900], noteLength: 1)) == [])
        try app.shell("rm song.wav")
        try app.expectRefusal(["songs", "play", "1"], saying: "whistle songs update")
    }
}
