#if Server
    import AudioTestSupport
    import Glibc
    import ProgramTestSupport
    import Testing
    import WhistleModel

    @Suite(.serialized, .requires("chromium", "chromedriver")) struct PageTests {
        private static let pitch = 1_320.0
        private static let enter = "\u{E007}"

        let sandbox: Sandbox
        let microphone: String

        init() throws {
            sandbox = try Sandbox()
            microphone = try sandbox.folder.write(Tones([Self.pitch], noteLength: 10).clip().wav, to: "microphone.wav")
        }

        func browser(for name: String, at address: String) throws -> Browser {
            let browser = try Browser(in: sandbox, microphone: microphone)
            try browser.open("\(address)/join/\(sandbox.invite(name))")
            try browser.wait(for: name, in: "footer")
            return browser
        }

        private func makeTake(in browser: Browser) throws {
            try browser.press("Record")
            try browser.click("#record")
            try browser.wait(until: "$('.clock')?.innerText >= '0:02'")
            try browser.click("#stop")
        }

        @Test func oneRecordsAnotherIsToldListensAndSuggestsAndTheFirstAccepts() throws {
            // The server has no ffmpeg: what the page records must not need it.
            let (server, address) = try sandbox.with(["PATH": sandbox.folder.searchPath(programs: [])]).serve()
            let (alice, bob) = (try browser(for: "alice", at: address), try browser(for: "bob", at: address))
            #expect(try alice.value(of: "location.href + document.cookie").string == "\(address)/#/")
            try bob.press("Inbox")
            try bob.press("Jazz")
            try bob.wait(until: "$('.chip[aria-pressed=true]')")

            let (comments, guess) = ("<img src=x onerror=alert(1)> on the bus", "<b>Take Five</b>")
            try makeTake(in: alice)
            try alice.type(comments, into: "textarea")
            try alice.click("option[value=Jazz]")
            try alice.press("Submit")
            try alice.wait(for: "Suggestions")

            try bob.wait(for: "new whistle in the Jazz genre", in: ".notices")
            try bob.click(".notices a")
            try bob.wait(for: comments)
            try bob.click("button.play")
            try bob.wait(until: "$('audio').currentTime > 0.2")
            try bob.type(guess + Self.enter, into: "input[name=text]")

            try alice.wait(for: guess, in: ".suggestions")
            try alice.press("That’s it!")
            try alice.press("Accept")
            try bob.wait(for: "Named by bob", in: ".solution")

            let shown = try sandbox.json("show", "1")
            #expect(["author", "genre", "comments"].map { shown[$0].string } == ["alice", "Jazz", comments])
            #expect(["title", "author"].map { shown["solution"][$0].string } == [guess, "bob"])
            #expect(shown["source"].isNull && !shown["recorded"].isNull)
            try sandbox.json("play-export", "1", "-o", "heard.wav")
            let heard = try Clip(wavAt: sandbox.folder["heard.wav"])
            #expect(heard.duration >= 2 && abs(heard.pitch() - Self.pitch) < 15)

            // A toast may lie over the link.
            _ = try bob.value(of: "$('footer a').click()")
            try bob.wait(for: "1 tune named")
            #expect(try alice.faults() + bob.faults() == [])
            #expect(server.isRunning)
        }

        @Test func aTakeOutlivesAFailedSubmitAndAReload() throws {
            var (server, address) = try sandbox.serve()
            let alice = try browser(for: "alice", at: address)
            try makeTake(in: alice)
            try alice.type("hard to whistle twice", into: "textarea")
            server.process.send(SIGTERM)
            try server.finish()
            try alice.press("Submit")
            try alice.wait(for: "Your take is still here")
            try alice.wait(for: "Try again")

            (server, address) = try sandbox.serve(on: "127.0.0.1:\(Client(address: address).port)")
            try alice.reload()
            try alice.wait(for: "has not been sent yet")
            try alice.press("Submit")
            try alice.wait(for: "Suggestions")
            let shown = try sandbox.json("show", "1")
            #expect(shown["comments"].string == "hard to whistle twice" && shown["duration"].double >= 2)
            try alice.press("Record")
            try alice.wait(until: "$('#record')")
            #expect(try alice.faults() == [])
            #expect(server.isRunning)
        }

        @Test func discardingASecondTakeBringsBackTheFirst() throws {
            let (server, address) = try sandbox.serve()
            let alice = try browser(for: "alice", at: address)
            try makeTake(in: alice)
            try alice.press("Record again")
            try alice.wait(until: "$('.wave.live svg')")
            try alice.click("#stop")
            try alice.press("Discard")
            try alice.confirm()
            try alice.wait(for: "has not been sent yet")
            try alice.press("Submit")
            try alice.wait(for: "Suggestions")
            #expect(try sandbox.json("show", "1")["duration"].double >= 2)
            try alice.press("Record")
            try alice.wait(until: "$('#record')")
            #expect(try alice.faults() == [] && server.isRunning)
        }

        @Test func withoutHTTPSAMemoIsUploadedThenFoundEditedAndDeleted() throws {
            let (server, address) = try sandbox.serve()
            // Any name but localhost makes the page one that browsers keep the microphone from.
            let alice = try browser(for: "alice", at: address.replacing("127.0.0.1", with: "whistle.test"))
            _ = try sandbox.record("--comments", "another one")
            try alice.press("Record")
            try alice.wait(for: "only to HTTPS pages and localhost")
            try alice.type(microphone, into: "input[type=file]")
            try alice.press("Submit")

            try alice.press("Edit")
            try alice.type("from the harbour", into: "textarea")
            try alice.press("Save")
            try alice.wait(for: "from the harbour", in: ".comments")
            #expect(try sandbox.json("show", "2")["source"].string == "microphone.wav")
            try alice.click(".wave input")
            #expect(try abs(alice.value(of: "$('audio').currentTime").double - 5) < 0.5)

            try alice.click("a.back")
            try alice.wait(for: "another one")
            try alice.type("harbour", into: "input[type=search]")
            try alice.wait(until: "document.querySelectorAll('article').length === 1")
            try alice.click("a.status")
            try alice.press("Delete")
            try alice.confirm()
            try alice.wait(for: "No whistle matches")
            #expect(try sandbox.list() == [1])
            #expect(try alice.faults() == [])
            #expect(server.isRunning)
        }
    }
#endif
