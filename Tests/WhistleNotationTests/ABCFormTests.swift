import Testing
import WhistleNotation

struct ABCFormTests {
    @Test(arguments: [
        ("C|:D|E:|F", "CDEDEF"), ("|:C::D:|", "CCDD"), ("|:C:|:D:||:E:|", "CCDDEE"), ("|::C::|D", "CCCD"),
        ("|:C||D:|", "CDCD"), ("|:C|1D:|2E||F", "CDCEF"), ("|:C|[1D:|\n[2E|]", "CDCE"), ("|:C|1D:|E", "CDCE"),
        ("|:C[1,2D:|[3E||", "CDCDCE"), ("|:C[1-3D:|[4E||", "CDCDCDCE"), ("|:C|1D:|2E:|3F||", "CDCECF"),
        ("|:C|1,3D:|2,4E:|F", "CDCECDCEF"), ("|:C|1D:|2E|:F|1G:|2A|]", "CDCEFGFA"), ("|:C|\nD:|", "CDCD"),
    ])
    func repeatsAndEndingsAreUnfolded(music: String, played: String) throws {
        #expect(try tune(music).melody.letters == played)
    }

    @Test(arguments: [
        ("C|D:|", "CDCD"), ("C:|D:|", "CCDD"), ("C||D:|", "CDD"), ("C|1D:|2E||F|1G:|2A||", "CDCEFGFA"),
        ("|:C|D", "CD"), ("C|2D|E", "CDE"),
    ])
    func aMissingRepeatSignIsUnderstood(music: String, played: String) throws {
        #expect(try tune(music).melody.letters == played)
    }

    @Test(arguments: [
        ("C|D!fine!||E|F!D.C.!|]", "CDEFCD"), ("C|!fine!D||\"^D.C. al Fine\"E F|]", "CDEFCD"), ("C|D!D.C.!", "CDCD"),
        (#"C"end"||D"DC"|]"#, "CDC"),
        ("C|!segno!D|E\"Fine\"||F!D.S.!|]", "CDEFDE"), ("C|SD|OE|F!D.S.alcoda!||OG|]", "CDEFDG"),
        ("C|D!dacoda!|E!dacapo!||!coda!F|]", "CDECDF"), ("|:C|1D:|2E!fine!||:F!D.C.!:|", "CDCEFFCE"),
        ("C!fine!||D!D.C.!||E|]", "CDCE"), ("C|D!D.S.!|]", "CD"), ("\"D/C\"C|\"Dsus\"D!fine!|E", "CDE"),
    ])
    func jumpsAreFollowedOnceAndWithoutRepeats(music: String, played: String) throws {
        #expect(try tune(music).melody.letters == played)
    }

    @Test(arguments: [
        ("A4B", "|:C|1,3D:|2E:|4F||", "CDCECDCFG"), ("A2B", "C[1D||[2E||", "CDCEG"),
        ("A2B", "|:C|1D:|2E||", "CDCECDCEG"),
    ])
    func aPartThatIsPlayedOnceForEachEndingTakesThemInTurn(order: String, part: String, played: String) throws {
        #expect(try tune("[P:A]\(part)\n[P:B]G|]", header: "P:\(order)").melody.letters == played)
    }

    @Test func symbolsOfTheUserAreMusicEvenWithoutBarLines() throws {
        #expect(try tune("hCiDhEiF", header: "U:h=!trill!\nU:i = !staccato!").melody.letters == "CDEF")
        #expect(try tune("C|sD|Et|]", header: "U:s=!segno!\nU:t=!D.S.!").melody.letters == "CDEDE")
    }

    @Test func aTieLeadsIntoEitherEnding() throws {
        #expect(try tune("|:C-|1C D:|2C2|]").melody.durations == [2, 1, 3])
    }

    @Test(arguments: [
        ("ABA", "GCDDC"), ("A2.B", "GCCDD"), ("(A(BC)2)2", "GCDDEDDECDDEDDE"), ("AZC", "GCE"),
        ("play as you like", "GCDDE"), ("XY", "GCDDE"),
    ])
    func partsFollowTheHeadersOrder(order: String, played: String) throws {
        #expect(try tune("G|\nP:A\nC|\nP:B\n|:D:|[P:C]E|", header: "P:\(order)").melody.letters == played)
    }

    @Test(arguments: ["V:1\nCD|EF|\nV:2\nGG|AB|", "[V:1]CD|\n[V:2]GG|\n[V:1]EF|\n[V:2]AB|", "CD|EF|\nV:2\nGG|AB|"])
    func eachVoiceIsALine(music: String) throws {
        let score = try tune(music)
        #expect(score.lines.map(\.letters) == ["CDEF", "GGAB"])
        #expect(score.lines.map(\.starts) == [[0, 1, 2, 3], [0, 1, 2, 3]])
    }

    @Test func voicesKeepTheirOwnKeyAndShareTheTempo() throws {
        let score = try tune("V:1\n[K:G]FG[Q:1/4=120]AB\nV:2\nFFGA")
        #expect(score.lines.map(\.letters) == ["?GAB", "FFGA"])
        #expect(score.lines.last?.durations == [1, 1, 0.5, 0.5])
    }

    @Test func partsHoldForEveryVoice() throws {
        let score = try tune("P:A\nV:1\nCD\nV:2\nGG\nP:B\nV:1\nEF\nV:2\nAB", header: "P:BA")
        #expect(score.lines.map(\.letters) == ["EFCD", "ABGG"])
    }

    @Test func theVoiceNamedAsMelodyComesFirst() throws {
        let score = try tune("V:1\nGGAB\nV:2\nCDEF", header: "V:1 name=\"Second flute\"\nV:2 name=\"The melody\"")
        #expect(score.lines.map(\.letters) == ["CDEF", "GGAB"])
    }

    @Test func drumsDronesAndDoublingsAreNoLines() throws {
        let music = "V:1 clef=perc\nFAFA\nV:2\n%%MIDI channel 10\nFGFG\nV:3\nCCCC\nV:4\nCDEF\nV:5\ncdef"
        #expect(try tune(music).lines.map(\.pitches) == [[60, 62, 64, 65]])
    }
}
