import Testing
import WhistleNotation

struct ABCRhythmTests {
    @Test(
        arguments: [
            ("C C2 C/ C/4 C// C3/2 C3/", [1, 2, 0.5, 0.25, 0.25, 1.5, 1.5]),
            ("C>D C<D C>>D", [1.5, 0.5, 0.5, 1.5, 1.75, 0.25]),
            ("(C>{e}D) [CE]>[DF]", [1.5, 0.5, 1.5, 0.5]),
            ("(3CDE F", [0.667, 0.667, 0.667, 1]),
            ("(2CD (3:2:2C2D E", [1.5, 1.5, 1.333, 0.667, 1]),
            ("(3Cz[DF] E", [0.667, 0.667, 1]),
            ("[C2E2] [CE]2 [C2E2]3", [2, 2, 6]),
            ("C-C C2 -|C-C D-E", [2, 4, 1, 1]),
            ("[CE]-[CE] [C-G-][CG] [C-A][CA]", [2, 2, 1, 1]),
            ("C [L:1/8] C\nL:1/2\nC", [1, 0.5, 2]),
            ("C [Q:1/4=120] C\nQ:1/8=60\nC", [1, 0.5, 2]),
        ] as [(String, [Double])])
    func notesLastAsWritten(music: String, seconds: [Double]) throws {
        #expect(try tune(music).melody.durations == seconds)
    }

    @Test func restsTakeTime() throws {
        #expect(try tune("C z2 C x C | Z2 | C", header: "M:3/4").melody.starts == [0, 3, 5, 12])
    }

    @Test(arguments: [("4/4", 0.4), ("6/8", 0.6)])
    func theMeterDecidesTheTimeOfAQuintuplet(meter: String, seconds: Double) throws {
        #expect(try tune("(5CDEFG", header: "M:\(meter)").melody.durations.first == seconds)
    }

    @Test(arguments: [("2/4", 0.25), ("3/4", 0.5), ("C|", 0.5), ("none", 0.5), ("(2+3)/8", 0.25)])
    func theMeterGivesTheUnitWhereNoneIsWritten(meter: String, seconds: Double) throws {
        #expect(try book("X:1\nM:\(meter)\nQ:1/4=60\nK:C\nC").scores.first?.melody.durations == [seconds])
    }

    @Test(arguments: [
        ("1/4=120", 0.5), ("3/8=40", 1), ("1/4 1/4 = 60", 0.5), (#""Not 2 fast" 1/2=60"#, 0.5), ("100", 0.6),
        ("C2=60", 0.5), ("240", 0.25), (#""Largo""#, 1.2), ("1/4=ca. 120", 0.5),
    ])
    func theTempoIsReadInEveryForm(field: String, seconds: Double) throws {
        #expect(try tune("C", header: "Q:\(field)").melody.durations == [seconds])
    }

    @Test(arguments: [("L:1/4", 0.5), ("L:1/8", 0.25), ("L:1/1", 0.6), ("L:1/32", 0.22), ("R:Slip jig", 0.22)])
    func aTuneWithoutATempoGoesAtAWhistlersPace(field: String, seconds: Double) throws {
        #expect(try book("X:1\n\(field)\nK:C\nCDEF").scores.first?.melody.durations.first == seconds)
    }
}
