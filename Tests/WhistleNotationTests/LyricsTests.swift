import Testing
import WhistleModel

struct LyricsTests {
    private func sung(_ score: Score) -> [String] {
        (score.lyrics?.lines ?? []).map { "\($0.time.map(String.init(describing:)) ?? "-") \($0.text)" }
    }

    @Test func abcWordsFallUnderTheLineAboveThem() throws {
        let score = try tune(
            """
            CDEF|
            z GAB|c2 BA|GF ED|
            w: * Caf\\'e au|lait,_ the~good|morn-ing
            CDEF|
            w: one two three four five six
            W: Words with no notes
            """)
        #expect(
            sung(score) == [
                "6.0 Café au lait, the good morning", "16.0 one two three four five six", "- Words with no notes",
            ])
        #expect(try tune("CDEF|").lyrics == nil)
    }

    @Test func aRepeatTakesTheNextVerseAndTheRestGetTheTimesOfTheFirst() throws {
        let score = try tune("|:CDEF:|\nw: first verse is here\nw: se-cond one_\nw: and a third\nGABc|\nw: the end")
        #expect(sung(score) == ["0.0 first verse is here", "4.0 second one", "8.0 the end", "0.0 and a third"])
    }

    @Test func abcWordsMayFollowAllOfTheMusic() throws {
        #expect(try sung(tune("zCDE|\nFGAB|\nw: 一 二 三 四 五 六")) == ["1.0 一二三四五六"])
    }

    @Test(arguments: [
        (UInt8(1), ["\\Hap", "py", " day", "/To", " you"]), (UInt8(5), ["Hap", "py ", "day\r", "To ", "you"]),
        (UInt8(5), ["Hap-", "py", "day\n", "To", "you"]),
    ])
    func karaokeSyllablesBecomeTimedLines(kind: UInt8, syllables: [String]) throws {
        let words = meta(1, Array("@TSong".utf8)) + syllables.flatMap { meta(kind, Array($0.utf8), after: 100) }
        #expect(
            try sung(onlyScore(midi([words, notes([60, 62, 64, 65, 67, 69])]))) == ["0.5 Happy day", "2.0 To you"])
    }

    @Test func ultraStarKeepsWhatIsSpokenToo() throws {
        let song =
            "#TITLE:Song\n#BPM:15\n#GAP:500\n: 0 1 0 Hel\n: 1 1 2 ~\n* 2 1 4 lo \n: 3 1 5 you\n- 4\nR 6 1 0 and\nF 7 1 0  me\nE"
        #expect(try sung(onlyScore(Array(song.utf8))) == ["0.5 Hello you", "6.5 and me"])
    }

    #if Tunebooks
        @Test func aMusicXMLVerseThatHoldsANoteBorrowsNoSyllable() throws {
            func lyric(_ verse: Int, _ text: String, _ kind: String = "single") -> String {
                "<lyric number=\"\(verse)\"><syllabic>\(kind)</syllabic><text>\(text)</text></lyric>"
            }
            let measure = [
                "<sound tempo=\"60\"/>", note("C"), note("D", lyric(1, "Mor", "begin") + lyric(2, "Night")),
                note("E", lyric(1, "ning", "end")), note("F", lyric(1, "comes") + lyric(2, "falls")),
            ]
            let score = try onlyScore(Array(musicXML([[measure.joined()]]).utf8))
            #expect(sung(score) == ["1.0 Morning comes", "1.0 Night falls"])
        }
    #endif
}
