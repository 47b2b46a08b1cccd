import Testing
import WhistleNotation

struct ABCPitchTests {
    @Test func caseAndMarksGiveTheOctave() throws {
        #expect(try tune("C,, C, C c c' c'' C'").melody.pitches == [36, 48, 60, 72, 84, 96, 72])
    }

    @Test(arguments: [
        ("G", [0, 0, 0, 1, 0, 0, 0]), ("Bb", [0, 0, -1, 0, 0, 0, -1]), ("F#m", [1, 0, 0, 1, 1, 0, 0]),
        ("C#", [1, 1, 1, 1, 1, 1, 1]), ("Cb", [-1, -1, -1, -1, -1, -1, -1]), ("G#", [1, 1, 1, 2, 1, 1, 1]),
        ("D minor", [0, 0, 0, 0, 0, 0, -1]), ("ADor", [0, 0, 0, 1, 0, 0, 0]), ("A Mixolydian", [1, 0, 0, 1, 0, 0, 0]),
        ("Ephr", [0, 0, 0, 0, 0, 0, 0]), ("Flyd", [0, 0, 0, 0, 0, 0, 0]), ("Bloc", [0, 0, 0, 0, 0, 0, 0]),
        ("none", [0, 0, 0, 0, 0, 0, 0]), ("", [0, 0, 0, 0, 0, 0, 0]), ("HP", [1, 0, 0, 1, 0, 0, 0]),
        ("D =c", [0, 0, 0, 1, 0, 0, 0]), ("D=c", [0, 0, 0, 1, 0, 0, 0]), ("Dphr ^f", [0, 0, -1, 1, 0, 0, -1]),
        ("D exp _b _e", [0, 0, -1, 0, 0, 0, -1]), ("G clef=bass % low", [0, 0, 0, 1, 0, 0, 0]),
        ("bass", [0, 0, 0, 0, 0, 0, 0]), ("Es", [0, 0, -1, 0, 0, -1, -1]), ("B♭", [0, 0, -1, 0, 0, 0, -1]),
        ("G middle=d", [0, 0, 0, 1, 0, 0, 0]), ("middle=d", [0, 0, 0, 0, 0, 0, 0]),
    ])
    func theKeyGivesItsSignature(key: String, shifts: [Int]) throws {
        #expect(try tune("CDEFGAB", key: key).melody.pitches == zip([60, 62, 64, 65, 67, 69, 71], shifts).map(+))
    }

    @Test func anAccidentalHoldsInEveryOctaveUntilTheBarEnds() throws {
        #expect(try tune("^F F f =F | F ^^F __B B | B").melody.pitches == [66, 66, 78, 65, 65, 67, 69, 69, 71])
    }

    @Test(arguments: [("octave", [66, 66, 77]), ("not", [66, 65, 77])])
    func aDirectiveNarrowsTheReachOfAccidentals(reach: String, pitches: [Int]) throws {
        #expect(try tune("^F F f", header: "%%propagate-accidentals \(reach)").melody.pitches == pitches)
    }

    @Test func aTieCarriesItsAccidentalOverTheBarLineOnly() throws {
        let melody = try tune("^c-|c c").melody
        #expect(melody.pitches == [73, 72])
        #expect(melody.durations == [2, 1])
    }

    @Test func theKeyCanChangeOnItsOwnLineOrInline() throws {
        #expect(try tune("F|\nK:G\nF [K:clef=bass] F [K:F] F B").melody.pitches == [65, 66, 66, 65, 70])
    }

    @Test(arguments: [("C octave=-1", 48), ("C transpose=2", 62), ("C clef=treble-8", 48), ("C bass", 60)])
    func clefsAndTranspositionMoveTheSound(key: String, pitch: Int) throws {
        #expect(try tune("C", key: key).melody.pitches == [pitch])
    }

    @Test func aChordGivesItsTopNote() throws {
        #expect(try tune("[CEG] [cEG] [^FA] F").melody.pitches == [67, 72, 69, 66])
    }

    @Test(arguments: [
        #""Am"C "^bad face"D E"#, "!trill!C !molto rit.!D +fermata+E", "~C .D HTE", "{gab}C {/e}D E", "(CD) y E",
        "C D E % a bad egg", "C D \\\nE", "C D\nw: a bad egg\nE\nW: faced", "C D ! E !", "C D & e f | E", "!+!C D!+!E",
        "C [r:aged] D [I:x] E", "C D\nThis is played twice\nE", "“Am”C D E", #""^Ó – “a” b"C D E"#,
        "C D\n%%begintext\nbad egg\n\n%%endtext\nE",
    ])
    func whatIsNotMelodyIsPassedOver(music: String) throws {
        #expect(try tune(music).melody.letters == "CDE")
    }
}
