#if Server
    import ProgramTestSupport
    import Testing

    extension PageTests {
        /// A frame later would be too late: that would undo a scroll made in between.
        @Test func theListIsBackWhereItWasLeftAsSoonAsItIsDrawn() throws {
            for _ in 1...8 { try sandbox.json("record", "--from", microphone) }
            let (server, address) = try sandbox.serve()
            let bob = try browser(for: "bob", at: address)
            try bob.wait(until: "$('.cards')")
            let left = try bob.value(of: "scrollTo(0, 600), location.hash = '#/whistles/1', String(scrollY)").string
            try bob.wait(for: "Suggestions")
            let note = "new MutationObserver(() => $('.cards') && (window.drawnAt ??= String(scrollY)))"
            _ = try bob.value(of: "\(note).observe($('main'), { childList: true })")
            try bob.click("a.back")
            try bob.wait(until: "window.drawnAt")
            #expect(try [left, bob.value(of: "drawnAt").string] == ["600", "600"])
            #expect(try bob.faults() == [] && server.isRunning)
        }

        @Test(.requires("sox")) func aLongWhistleShowsItsTunesAndIsIdentifiedFromWhereThePlayerStands() throws {
            try sandbox.json("tunes", "add", "--starter")
            for title in ["Greensleeves", "Ode to Joy"] {
                let tune = try sandbox.json("tunes", "list", "--search", title)["tunes"].each("id")[0].text
                try sandbox.json("tunes", "play", tune, "--seconds", "12", "-o", "\(title.prefix(1)).wav")
            }
            try sandbox.shell("sox G.wav padded.wav pad 0 6 && sox padded.wav O.wav both.wav").succeeded()
            try sandbox.json("import", "both.wav")
            let (server, address) = try sandbox.serve()
            let bob = try browser(for: "bob", at: address)
            try bob.open("\(address)/#/whistles/1")
            try bob.press("Find every tune in it")
            try bob.wait(for: "Greensleeves", in: ".timeline li:first-child")
            try bob.wait(for: "Ode to Joy", in: ".timeline li:last-child")
            try bob.click(".timeline li:last-child button")
            try bob.wait(until: "$('audio').currentTime > 16 && ($('audio').pause(), true)")
            try bob.press("What might this be?")
            try bob.wait(for: "Ode to Joy", in: ".identify li")
            #expect(try bob.faults() == [] && server.isRunning)
        }

        @Test func aWhistleShowsItsNotesAndTheOthersOfItsTune() throws {
            let studio = sandbox.using(store: "studio.db")
            try studio.json("tunes", "add", "--starter")
            for seconds in ["8", "9"] {
                try studio.json("tunes", "play", "1", "--seconds", seconds, "-o", "take \(seconds).wav")
                try sandbox.json("import", "take \(seconds).wav")
            }
            let (server, address) = try sandbox.serve()
            let bob = try browser(for: "bob", at: address)
            try bob.open("\(address)/#/whistles/1")
            try bob.wait(for: "Download MIDI")
            try bob.press("take 9.wav")
            try bob.wait(for: "take 8.wav", in: ".similar")
            try bob.wait(for: "Sounds like the same tune", in: ".similar")
            let guess = "async () => ({ similar: [{ whistleId: 1, score: 0.2, at: 40 }] })"
            let show = "(page) => $('.similar').replaceWith(page.similar(\(guess)))"
            _ = try bob.value(of: "import('/page/melody.js').then(\(show))")
            try bob.wait(for: "Perhaps the same tune", in: ".similar")
            #expect(try bob.faults() == [] && server.isRunning)
        }

        @Test func aTrimmedTakeIsSentAsItsPartAndKeptWholeInPrivate() throws {
            let (server, address) = try sandbox.serve()
            let alice = try browser(for: "alice", at: address)
            try alice.press("Record")
            try alice.click("#record")
            try alice.wait(until: "$('.clock')?.innerText >= '0:02'")
            try alice.click("#stop")
            try alice.click(".trim summary")
            try alice.type(String(repeating: "\u{E014}", count: 40), into: ".trim input")
            try alice.wait(for: "Trimmed")
            try alice.press("Submit")
            try alice.wait(for: "Suggestions")
            let whistles = try sandbox.json("list", "--reverse")["whistles"]
            let lengths = whistles.each("duration").map(\.double)
            #expect(whistles.each("private").map(\.bool) == [true, false])
            #expect(lengths[0] >= 2 && abs(lengths[1] - 0.6 * lengths[0]) < 0.05)
            #expect(try alice.faults() == [] && server.isRunning)
        }
    }
#endif
