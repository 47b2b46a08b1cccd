import WhistleModel

#if Tunebooks
    import Foundation
    import Testing
    import WhistleModel
    import WhistleNotation

    struct MusicXMLTests {
        private func score(_ measures: String..., head: String = "") throws -> Score {
            try onlyScore(Array(musicXML([measures], head: head).utf8))
        }

        private func words(_ text: String) -> String {
            "<direction><direction-type><words>\(text)</words></direction-type></direction>"
        }

        @Test func notesRestsTiesAndChordsAreTimedByTheTempo() throws {
            let melody = try score(
                #"<sound tempo="60"/>"# + note("C", "<grace/>") + note("D")
                    + "<note><rest/><duration>2</duration></note>"
                    + note("E", #"<tie type="start"/>"#),
                note("E", #"<tie type="stop"/>"#) + note("C") + note("G", "<chord/>") + note("F", "<chord/>")
            ).melody
            #expect(melody.letters == "DEG")
            #expect(melody.starts == [0, 3, 5])
            #expect(melody.durations == [1, 2, 1])
        }

        @Test func aMetronomeMarkServesAsTheTempoAndNoneGivesAWhistlersPace() throws {
            let mark = """
                <direction><direction-type><metronome><beat-unit>half</beat-unit><per-minute>15</per-minute></metronome>\
                </direction-type></direction>
                """
            #expect(try score(mark + note("C")).melody.durations == [2])
            #expect(try score(note("C")).melody.durations == [0.5])
        }

        @Test func aTransposingInstrumentIsReadAsItSounds() throws {
            let clarinet = "<attributes><transpose><chromatic>-2</chromatic></transpose></attributes>"
            #expect(try score(clarinet + note("D")).melody.pitches == [60])
        }

        @Test func eachStaffGivesItsFirstVoiceAndTheSungOneLeads() throws {
            let back = "<backup><duration>4</duration></backup>"
            let piano =
                run("CDEF", "<voice>1</voice>") + back + run("BBAA", "<voice>2</voice>") + back
                + run("GFGC", "<voice>5</voice><staff>2</staff>")
            let read = try onlyScore(Array(musicXML([[piano], [run("EDCD", "<lyric/>")]]).utf8))
            #expect(read.lines.map(\.letters) == ["EDCD", "CDEF", "GFGC"])
        }

        @Test func repeatsAndEndingsAreUnfolded() throws {
            let played = try score(
                note("C"), #"<barline location="left"><repeat direction="forward"/></barline>"# + note("D"),
                #"<barline location="left"><ending number="1, 2" type="start"/></barline>"# + note("E")
                    + #"<barline><ending number="1, 2" type="stop"/><repeat direction="backward"/></barline>"#,
                #"<barline location="left"><ending number="3" type="start"/></barline>"# + note("F"))
            #expect(played.melody.letters == "CDEDEDF")
        }

        @Test func jumpsAreFollowedFromSoundsOrFromWords() throws {
            let sounds = try score(
                note("C"), #"<sound segno="a"/>"# + note("D") + #"<sound tocoda="b"/>"#,
                note("E") + #"<sound dalsegno="a"/>"#, #"<sound coda="b"/>"# + note("F"))
            #expect(sounds.melody.letters == "CDEDF")
            #expect(try score(words("Fine") + note("C"), words("D.C. al Fine") + note("D")).melody.letters == "CDC")
        }

        @Test func aScoreByTimeIsRead() throws {
            let measures = ["CD", "EF"].map { #"<measure><part id="a">\#(run($0))</part></measure>"# }.joined()
            #expect(try onlyScore(Array("<score-timewise>\(measures)</score-timewise>".utf8)).melody.letters == "CDEF")
        }

        @Test(arguments: [
            ("", "file"), ("<work><work-title>R &amp; B</work-title></work>", "R & B"),
            ("<work><work-title>Six Songs</work-title></work><movement-title>The Mill</movement-title>", "The Mill"),
            ("<work><work-title>Suite</work-title></work><movement-title>II. Air</movement-title>", "Suite: II. Air"),
            ("<movement-title>song.mxl</movement-title>", "file"),
            ("<credit><credit-type>title</credit-type><credit-words>On\nTop</credit-words></credit>", "On Top"),
        ])
        func theTitleIsTheBestOneThere(head: String, title: String) throws {
            #expect(try score(note("C"), head: head).title == title)
        }

        @Test(arguments: [("UTF-16", String.Encoding.utf16), ("ISO-8859-1", .isoLatin1), ("UTF-16", .utf8)])
        func theDeclaredEncodingIsUsedWhereItCanBeRight(name: String, encoding: String.Encoding) throws {
            let text = musicXML([[note("C")]], head: "<movement-title>Für</movement-title>").replacing(
                "UTF-8", with: name)
            let read = try Tunebook(bytes: Array(try #require(text.data(using: encoding))), name: "file")
            #expect(read.scores.map(\.title) == ["Für"])
            #expect(read.warnings.isEmpty)
        }

        @Test(
            arguments: [
                (#"<!DOCTYPE a [<!ENTITY e SYSTEM "title.txt">]><score-partwise>&e;"#, "inside the DOCTYPE"),
                (#"<!DOCTYPE a [<!ENTITY e "ha"><!ENTITY f "&e;&e;">]><score-partwise>&f;"#, "inside the DOCTYPE"),
                ("<score-partwise>\n<part></measure>", "at line 2: mismatched tag"),
                ("<score-partwise>" + String(repeating: "<a>", count: 100), "64 deep"),
                ("<score-partwise><part><measure>" + String(repeating: "<a/>", count: 200_001), "200,000"),
                ("<score-partwise/>", "no notes"),
            ] as [(String, String)])
        func aBadScoreIsRefusedWithItsCause(text: String, cause: String) {
            let error = #expect(throws: NotationError.self) { try book(text) }
            #expect(error?.description.contains(cause) == true)
        }
    }
#endif
