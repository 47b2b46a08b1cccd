import Testing
import WhistleNotation

struct TitleTests {
    @Test(arguments: [
        (#"F\"ur \'Elise"#, "Für Élise"), (#"{\aa}\ss \o \/O \cc \vS \c{c} \'{\i}"#, "åß ø Ø ç Š ç í"),
        ("caf&eacute; &amp; &#233;&#xE9; &Ouml;", "café & éé Ö"), (#"\u00e9 \351 \ua"#, "é é ă"),
        (#"100\% R\&B % remark"#, "100% R&B"), (#"A&E; {x} \q &#xD800;"#, #"A&E; {x} \q &#xD800;"#),
        ("  Two \t words\u{1B} ", "Two words"), ("First\nT:Second", "First"), ("Untitled\nT:Second", "Second"),
        ("", "file"), ("untitled 2", "file"), ("???", "file"), ("Gan Ainm", "Gan Ainm"), ("1812", "1812"),
    ])
    func anABCTitleIsReadAsItWouldBePrinted(field: String, title: String) throws {
        #expect(try tune("C", header: "T:\(field)").title == title)
    }

    @Test(arguments: [
        "", "untitled", "Track 1", "Piano", "Acoustic Grand Piano", "MAJOR_TRACK", "Tempo Track", "Melody", "1",
        "Right Hand", "Elec. Piano (Classic)", "8-Bit Sine 30", "Koto", "Music Box", "Made By Me", "0400BRWN",
        "Steinway Piano Stage", "MIDI Region",
        "Copyright 1999", "C:\\SONGS\\A.MID", "\0\0",
    ])
    func aTrackNameThatIsNoTitleGivesWayToTheFilesName(name: String) throws {
        #expect(try onlyScore(midi([trackName(name) + notes([60])])).title == "file")
    }

    @Test(arguments: ["Piano Man", "The Little Drum", "月亮代表我的心", "Für Elise"])
    func theFirstTrackNamesThePiece(name: String) throws {
        #expect(try onlyScore(midi([trackName(name + " \0") + notes([60]), trackName("Other")])).title == name)
    }

    @Test func aFirstTrackThatPlaysBesideOthersIsNoTitleIfItNamesAnInstrument() throws {
        let file = midi([trackName("Ollie's Guitar") + notes([60]), trackName("Bass") + notes([40], channel: 1)])
        #expect(try onlyScore(file).title == "file")
        #expect(try Tunebook(bytes: file, name: "ollie's guitar 2").scores.first?.title == "Ollie's Guitar")
    }

    @Test func anEndingThatWasDoubledIsNoPartOfTheTitle() throws {
        #expect(try Tunebook(bytes: midi([notes([60])]), name: "Timber.MID").scores.first?.title == "Timber")
        #expect(try Tunebook(bytes: midi([notes([60])]), name: "Timber ").scores.first?.title == "Timber")
    }

    @Test func aKaraokeTitleComesFirst() throws {
        let words = meta(0x01, Array("@TDaisy Bell".utf8)) + meta(0x01, Array("@THarry Dacre".utf8))
        #expect(try onlyScore(midi([trackName("DAISY"), words, notes([60])])).title == "Daisy Bell")
    }

    @Test(arguments: [
        "Reel", "Gan Ainm", "gan ainm (jig)", "Untitled", "Jig no. 3", "WALTZ", "A Slow Air", "Minuet in G major",
        "Unknown Reel", "Slip Jig #2", "Song", "Track 7", "12", "",
    ])
    func aTitleThatNamesOnlyAKindIsGeneric(title: String) {
        #expect(TuneTitle.isGeneric(title))
    }

    @Test(arguments: ["The Kesh Jig", "Tennessee Waltz", "Ode to Joy", "Song 2", "1812", "The Old Country", "月亮"])
    func aTitleThatNamesASongIsNotGeneric(title: String) {
        #expect(!TuneTitle.isGeneric(title))
    }
}
