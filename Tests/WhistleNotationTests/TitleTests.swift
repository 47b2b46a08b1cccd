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
        "Right Hand", "Copyright 1999", "C:\\SONGS\\A.MID", "\0\0",
    ])
    func aTrackNameThatIsNoTitleGivesWayToTheFilesName(name: String) throws {
        #expect(try onlyScore(midi([trackName(name) + notes([60])])).title == "file")
    }

    @Test(arguments: ["Piano Man", "The Little Drum", "月亮代表我的心", "Für Elise"])
    func theFirstTrackNamesThePiece(name: String) throws {
        #expect(try onlyScore(midi([trackName(name + " \0") + notes([60]), trackName("Other")])).title == name)
    }

    @Test func aKaraokeTitleComesFirst() throws {
        let words = meta(0x01, Array("@TDaisy Bell".utf8)) + meta(0x01, Array("@THarry Dacre".utf8))
        #expect(try onlyScore(midi([trackName("DAISY"), words, notes([60])])).title == "Daisy Bell")
    }

    @Test(
        arguments: [
            ("Für Elise", [0x46, 0xFC, 0x72, 0x20, 0x45, 0x6C, 0x69, 0x73, 0x65]),  // CP1252
            ("Été", [0xC9, 0x74, 0xE9]),  // CP1252
            ("Änne’s", [0xC4, 0x6E, 0x6E, 0x65, 0x92, 0x73]),  // CP1252
            ("さくら", [0x82, 0xB3, 0x82, 0xAD, 0x82, 0xE7]),  // CP932
            ("荒城の月", [0x8D, 0x72, 0x8F, 0xE9, 0x82, 0xCC, 0x8C, 0x8E]),  // CP932
            ("テトリス", [0x83, 0x65, 0x83, 0x67, 0x83, 0x8A, 0x83, 0x58]),  // CP932
            ("童年", [0xCD, 0xAF, 0xC4, 0xEA]),  // GBK
            ("茉莉花", [0xDC, 0xD4, 0xC0, 0xF2, 0xBB, 0xA8]),  // GBK
            ("两只老虎", [0xC1, 0xBD, 0xD6, 0xBB, 0xC0, 0xCF, 0xBB, 0xA2]),  // GBK
            ("小星星", [0xA4, 0x70, 0xAC, 0x50, 0xAC, 0x50]),  // BIG5
            ("望春風", [0xB1, 0xE6, 0xAC, 0x4B, 0xAD, 0xB7]),  // BIG5
            ("我的心", [0xA7, 0xDA, 0xAA, 0xBA, 0xA4, 0xDF]),  // BIG5
            ("아리랑", [0xBE, 0xC6, 0xB8, 0xAE, 0xB6, 0xFB]),  // EUC-KR
            ("ふるさと", [0xA4, 0xD5, 0xA4, 0xEB, 0xA4, 0xB5, 0xA4, 0xC8]),  // EUC-JP
            ("Катюша", [0xCA, 0xE0, 0xF2, 0xFE, 0xF8, 0xE0]),  // CP1251
            ("Aé", [0xFF, 0xFE, 0x41, 0x00, 0xE9, 0x00]),  // UTF-16-LE
        ] as [(String, [UInt8])])
    func theEncodingOfAMIDITitleIsRecognised(title: String, bytes: [UInt8]) throws {
        #expect(try onlyScore(midi([meta(0x03, bytes) + notes([60])])).title == title)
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
