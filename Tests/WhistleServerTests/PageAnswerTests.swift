#if Server
    import AudioTestSupport
    import Glibc
    import ProgramTestSupport
    import Testing
    import WhistleModel

    extension PageTests {
        /// Adds the starter tunes, and returns the path of a WAV of Greensleeves.
        private func whistledTune() throws -> String {
            try sandbox.json("tunes", "add", "--starter")
            let id = try sandbox.json("tunes", "list", "--search", "greensleeves")["tunes"].elements[0]["id"].text
            try sandbox.json("tunes", "play", id, "--seconds", "12", "-o", "tune.wav")
            return sandbox.folder["tune.wav"]
        }

        @Test func theFirstScreenNamesATuneAndTheMatchOutlivesSubmitting() throws {
            let (tune, (server, address)) = (try whistledTune(), try sandbox.serve())
            let alice = try browser(for: "alice", at: address)
            try alice.type(tune, into: "input[type=file]")
            try alice.wait(for: "Greensleeves", in: ".matches .sure")
            #expect(try alice.value(of: "$('#submit').checkVisibility()").bool == false)
            try alice.press("No, ask the circle")
            try alice.press("Ask the circle")
            try alice.wait(for: "Suggestions")
            try alice.wait(for: "Greensleeves", in: ".matches .sure")
            #expect(try alice.text(of: "main")?.contains("What might this be?") == false)
            try alice.press("That’s it")
            try alice.wait(for: "Named by alice", in: ".solution")
            #expect(try sandbox.json("show", "1")["solution"]["title"].string == "Greensleeves")
            #expect(try alice.faults() == [] && server.isRunning)
        }

        @Test func aHumIsNamedWhileItLastsAndKeptAsASolvedPrivateWhistle() throws {
            let (tune, (server, address)) = (try whistledTune(), try sandbox.serve())
            let alice = try Browser(in: sandbox, microphone: tune)
            try alice.open("\(address)/join/\(sandbox.invite("alice"))")
            try alice.click("#name")
            // Nobody taps Stop, and the microphone never falls silent.
            try alice.wait(for: "Greensleeves", in: ".matches .sure")
            try alice.wait(for: "saves your recording as a private whistle")
            try alice.press("That’s it")
            try alice.wait(for: "Named by alice", in: ".solution")
            let kept = try sandbox.json("show", "1")
            #expect(kept["solution"]["title"].string == "Greensleeves" && kept["private"].bool == true)
            #expect(try alice.value(of: "$('.lookup').search").string == "?q=Greensleeves")
            #expect(try alice.faults() == [] && server.isRunning)
        }

        @Test func aNamedTakeThatCouldNotBeSentIsStillPrivateAfterAReload() throws {
            let tune = try whistledTune()
            var (server, address) = try sandbox.serve()
            let alice = try browser(for: "alice", at: address)
            try alice.type(tune, into: "input[type=file]")
            try alice.wait(for: "Greensleeves", in: ".matches .sure")
            server.process.send(SIGTERM)
            try server.finish()
            try alice.press("That’s it")
            try alice.wait(for: "Your take is still here")

            (server, address) = try sandbox.serve(on: "127.0.0.1:\(Client(address: address).port)")
            try alice.reload()
            try alice.wait(for: "has not been sent yet")
            try alice.press("Record")
            try alice.click("#submit")
            try alice.wait(for: "Suggestions")
            #expect(try sandbox.json("show", "1")["private"].bool == true && server.isRunning)
        }

        @Test func aTuneIsFoundByItsWordsAndATakeAmongTheWhistlesAndAMatchIsTurnedDown() throws {
            let tune = try whistledTune()
            let book = "X:1\nT:Lanterns\nK:C\nCEGc GECG|\nw: Pur-ple lan-terns on the wa-ter"
            try sandbox.json("tunes", "add", sandbox.folder.write(book.utf8, to: "book.abc"))
            try sandbox.json("import", tune, "--comments", "an old idea")
            let (server, address) = try sandbox.serve()
            let alice = try browser(for: "alice", at: address)
            try alice.press("Go by its words")
            try alice.type("purple lanterns on the water\u{E007}", into: "input[name=words]")
            try alice.wait(for: "Purple lanterns on the water", in: ".matches q")
            try alice.wait(for: "By words", in: ".matches")
            try alice.press("Hum it instead")
            try alice.type(tune, into: "input[type=file]")
            try alice.wait(for: "By melody", in: ".matches .sure")
            try alice.press("Not it")
            try alice.wait(for: "a person may know it", in: ".identify")
            #expect(try alice.text(of: ".identify")?.contains("Greensleeves") == false)
            try alice.press("Find it among the whistles")
            try alice.wait(for: "an old idea", in: ".similar")
            try alice.press("Ask the circle")
            try alice.wait(for: "Greensleeves", in: "li.rejected")
            #expect(try alice.faults() == [] && server.isRunning)
        }

        @Test func aGuessIsRejectedAndAQuestionAnswered() throws {
            let id = try sandbox.record()
            try sandbox.acting(as: "bob").json("suggest", id, "Take Five")
            try sandbox.acting(as: "bob").json("comment", id, "Where did you hear it?")
            let (server, address) = try sandbox.serve()
            let alice = try browser(for: "alice", at: address)
            try alice.click("a.status")
            try alice.press("Not it")
            try alice.wait(for: "Take Five", in: "li.rejected")
            try alice.type("<b>On the bus</b>", into: "input[name=text]")
            try alice.press("Send as a comment")
            try alice.wait(for: "<b>On the bus</b>", in: ".suggestions li:nth-child(3)")
            let shown = try sandbox.json("show", id)
            #expect(shown["suggestions"].each("rejected").map(\.bool) == [true] && shown["remarks"].elements.count == 2)
            try alice.press("Undo")
            try alice.wait(for: "That’s it!")
            #expect(try alice.faults() == [] && server.isRunning)
        }

        @Test func aTuneThatCannotBeNamedGoesToTheCircleInANewGenre() throws {
            let (server, address) = try sandbox.serve()
            let alice = try browser(for: "alice", at: address)
            try alice.click("#name")
            try alice.wait(until: "$('.clock')?.innerText >= '0:01'")
            try alice.click("#stop")
            try alice.wait(for: "Ask the circle")
            try alice.press("New genre")
            try alice.answer("Sea shanty")
            try alice.wait(until: "$('.genre select').value === 'Sea shanty'")
            try alice.press("Ask the circle")
            try alice.wait(for: "Suggestions")
            #expect(try sandbox.json("show", "1")["genre"].string == "Sea shanty")
            #expect(try alice.faults() == [] && server.isRunning)
        }

        @Test func ofSeveralMemosABadOneCostsOnlyItself() throws {
            let (server, address) = try sandbox.serve()
            let alice = try browser(for: "alice", at: address)
            let memos = try [sandbox.memo("a.wav"), sandbox.folder.write("text".utf8, to: "b.wav"), microphone]
            try alice.type(memos.joined(separator: "\n"), into: "input[type=file]")
            try alice.press("Submit 3 memos")
            try alice.wait(for: "Try 1 memo again")
            try alice.wait(for: "not audio", in: ".memos")
            #expect(try sandbox.json("list")["whistles"].each("source").map(\.string) == ["microphone.wav", "a.wav"])
            #expect(try alice.faults() == [] && server.isRunning)
        }

        @Test func aGuessIsAcceptedUnderACleanTitleAndReplacingItIsAskedAbout() throws {
            let id = try sandbox.record()
            try sandbox.acting(as: "bob").json("suggest", id, "so what by miles?? https://a.example/x")
            try sandbox.acting(as: "carol").json("suggest", id, "Blue Train")
            let (server, address) = try sandbox.serve()
            let alice = try browser(for: "alice", at: address)
            try alice.click("a.status")
            try alice.press("That’s it!")
            try alice.type("\u{E007}", into: "input[name=title]")
            try alice.wait(for: "Named by bob", in: ".solution")
            #expect(try alice.text(of: ".solution strong") == "so what by miles")
            try alice.press("That’s it!")
            try alice.press("Accept")
            try alice.confirm()
            try alice.wait(for: "Named by carol", in: ".solution")
            #expect(try alice.faults() == [] && server.isRunning)
        }

        @Test func onlyWebAddressesBecomeLinks() throws {
            let comments = """
                (see https://a.example/x_(y)). javascript:alert(1) data:text/html,x https://bank.example@b.example \
                http://c.example/<b>bold</b>
                """
            let id = try sandbox.record("--comments", comments)
            try sandbox.json("suggest", id, "so what?? HTTPS://d.example/?v=1&t=2")
            let (server, address) = try sandbox.serve()
            let bob = try browser(for: "bob", at: address)
            try bob.open("\(address)/#/whistles/\(id)")
            try bob.wait(for: "so what")
            let links = try bob.value(of: "[...document.querySelectorAll('a[target]:not(.lookup)')].map((a) => a.href)")
                .elements
            #expect(
                links.map(\.string) == ["https://a.example/x_(y)", "http://c.example/", "https://d.example/?v=1&t=2"])
            #expect(try bob.text(of: ".comments") == comments)
            #expect(try bob.faults() == [] && server.isRunning)
        }
    }
#endif
