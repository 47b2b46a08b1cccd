#if Server && Remote
    import AudioTestSupport
    import ProgramTestSupport
    import Testing

    struct NetworkTests {
        static let upload = "POST /api/whistles "

        let scene: RemoteScene
        var alice: Sandbox { scene.alice }
        var relay: Relay { scene.relay }

        init() throws { scene = try RemoteScene() }

        @Test(arguments: [.cutRequest(after: 200_000), .cutReply(after: 0), .cutReply(after: 600)] as [Relay.Fault])
        func anUploadThatIsCutIsSentAgainAndStoredOnce(fault: Relay.Fault) throws {
            relay.plan(fault, for: Self.upload, times: 2)
            #expect(try alice.json("record", "--from", alice.noise("noise.wav", megabytes: 1))["id"].int == 1)
            #expect(try relay.requests.count { $0.hasPrefix(Self.upload) } == 3 && scene.owner.list() == [1])
            #expect(
                try scene.owner.run("play-export", "1", "--format", "original", "-o", "-").bytes
                    == alice.bytes(of: "noise.wav"))
        }

        @Test func aSuggestionOrADownloadWhoseAnswerIsCutComesOutWhole() throws {
            try alice.record()
            relay.plan(.cutReply(after: 0), for: "POST /api/whistles/1/suggestions", times: 2)
            relay.plan(.cutReply(after: 100), for: "GET /api/whistles/1/export", times: 2)
            #expect(try alice.json("suggest", "1", "Take Five")["id"].int == 1)
            #expect(try alice.json("show", "1")["suggestionCount"].int == 1)
            #expect(try alice.clip(of: "1") == scene.owner.clip(of: "1"))
        }

        @Test func anEditWhoseAnswerIsLostIsNotRepeated() throws {
            try alice.record()
            relay.plan(.cutReply(after: 0), for: "POST /api/edits")
            #expect(try alice.run("edit", "1", "--genre", "pop").errors.contains("may have done it"))
            #expect(try alice.json("show", "1")["version"].int == 2)
        }

        @Test(arguments: ["cat memo.wav | whistle record --from -", "whistle record --from memo.wav"])
        func aTakeWhoseAnswersAreAllLostIsKeptAndNotStoredTwiceEvenAfterARestart(command: String) throws {
            try alice.memo()
            relay.plan(.cutReply(after: 0), for: Self.upload, times: 50)
            let failure = try alice.shell(command + " --genre jazz")
            #expect(try failure.code == 1 && scene.owner.list() == [1])
            relay.mend()
            try scene.restart()
            #expect(try scene.follow(failure).output == "1\n")
            #expect(try alice.shell("find .local -type f").lines == [] && alice.has("memo.wav"))
            #expect(try alice.record() == "2", "the same file, on purpose")
        }

        @Test func aTakeThatCannotBeSentKeepsItsGenreCommentsAndPrivacy() throws {
            try alice.memo()
            try scene.owner.json("invite", "--revoke", "alice")
            let failure = try alice.shell("cat memo.wav | whistle record --from - -g jazz -c $'two\\nlines' --private")
            #expect(failure.code == 1 && failure.errors.contains("revoked"))
            let again = try scene.acting(as: "alice")
            #expect(try again.run("doctor").output.contains("--store \(relay.address)"))
            try again.shell("whistle record --from .local/state/whistle/takes/*").succeeded()
            #expect(
                try again.json("show", "1").selecting(["comments", "genre", "private"]).text
                    == #"{"comments":"two\nlines","genre":"Jazz","private":true}"#)
        }

        @Test(.requires(SoundServer.programs)) func theMicrophoneRecordsWhileTheServerIsOutOfReach() throws {
            let sound = try SoundServer()
            relay.plan(.answer(status: 200, body: "<html>Sign in to the hotel's network"), for: "GET", times: 2)
            let failure = try alice.with(sound.environment.filter { $0.key != "PATH" && $0.key != "HOME" }).run(
                "record", "--seconds", "0.5", "--genre", "pop")
            #expect(failure.code == 1 && failure.errors.contains("not a whistle server"))
            #expect(try scene.follow(failure).output == "1\n")
            #expect(
                try alice.json("show", "1").selecting(["duration", "genre"]).text == #"{"duration":0.5,"genre":"Pop"}"#)
        }

        @Test(arguments: [429, 503]) func aBusyServerIsTriedAgainUntilPatienceEnds(status: Int) throws {
            for number in 0..<3 { try alice.memo("memos/\(number).wav", number: number) }
            try alice.folder.write("a diary".utf8, to: "memos/private.txt")
            relay.plan(.answer(status: status, headers: ["Retry-After: 1"]), for: Self.upload, times: 2)
            #expect(try alice.json("import", "memos")["imported"].elements.count == 3)
            #expect(relay.requests.count { $0.hasPrefix(Self.upload) } == 5, "the diary is never sent")
            relay.plan(.answer(status: status), for: "GET /api/whistles", times: 9)
            try alice.with(["WHISTLE_LOCK_TIMEOUT": "1"]).expectRefusal(["list"], saying: "stayed busy")
        }

        @Test func aWatchMissesNothingAcrossARestartAndLostClaims() throws {
            try alice.record()
            let bob = scene.owner.acting(as: "bob")
            let watch = try alice.start(["watch"])
            relay.plan(.cutReply(after: 0), for: "POST /api/notifications/claim")
            relay.plan(.cutRequest(after: 10), for: "POST /api/notifications/claim", times: 3)
            for text in ["one", "two"] {
                try bob.json("suggest", "1", text)
                try waitUntil("it is shown") { watch.output.contains(text) }
            }
            try scene.restart { try bob.json("suggest", "1", "three") }
            try waitUntil("it is shown") { watch.output.contains("three") }
            try scene.owner.json("invite", "--revoke", "alice")
            let outcome = try watch.finish()
            #expect(outcome.lines.map { $0.prefix(1) } == ["1", "2", "3"] && outcome.errors.contains("revoked"))
        }

        @Test(arguments: ["an error", "a kill"]) func aFileThatWasStoredBeforeAFailureIsNotStoredAgain(failure: String)
            throws
        {
            let command = ["record", "--from", try alice.memo()]
            relay.plan(.loseReply(status: failure == "an error" ? 500 : nil), for: Self.upload)
            let first = try alice.start(command)
            try waitUntil("it is stored") { try scene.owner.list() == [1] }
            if failure == "a kill" { first.process.kill() }
            #expect(try first.finish().code != 0)
            #expect(try alice.json(command)["id"].int == 1 && scene.owner.list() == [1])
            #expect(try alice.json(command)["id"].int == 2, "the same file, on purpose")
        }

        /// The relay is the proxy, and answers in its place.
        @Test(arguments: [
            ("http", "GET http://xn--bcher-kva.example/"), ("https", "CONNECT xn--bcher-kva.example:443"),
        ])
        func anInternationalNameIsAskedForAndAProxysRefusalIsItsOwn(scheme: String, request: String) throws {
            relay.plan(.answer(status: 407), for: request, times: 2)
            let proxied = alice.with(["\(scheme)_proxy": relay.address, "LC_ALL": "C"])
            for _ in 1...2 {
                #expect(try proxied.run("list", "--store", "\(scheme)://bücher.example").errors.contains("your proxy"))
            }
            #expect(relay.requests.count == 2 && relay.requests.allSatisfy { $0.hasPrefix(request) })
        }

        @Test func whatIsNoWhistleServerIsNamed() throws {
            let answers: KeyValuePairs<String, Relay.Fault> = [
                "not a whistle server": .answer(status: 404),
                "not whistle's JSON": .answer(status: 200, body: "{}"),
            ]
            for (cause, answer) in answers {
                relay.plan(answer, for: "GET /api/session", times: 2)
                try alice.expectRefusal(["list"], saying: cause)
            }
            let closed = try Relay(to: relay.address).address
            try alice.expectRefusal(["list", "--store", closed], saying: "cannot reach")
        }

        @Test func aTokenFollowsNoRedirect() throws {
            let elsewhere = try Relay(to: relay.address)
            relay.plan(
                .answer(status: 307, headers: ["Location: \(elsewhere.address)/api/session"]), for: "GET", times: 2)
            try alice.expectRefusal(["list"], saying: "redirects")
            #expect(elsewhere.requests == [])
        }

        @Test func aServersTextIsHarmlessAndItsNamesChooseNoPlace() throws {
            try alice.record()
            let error = #"{"error":{"code":"x","message":"\u001b]0;owned\u0007","remedy":"\u009b2J"}}"#
            relay.plan(.answer(status: 400, body: error), for: "GET /api/whistles")
            #expect(try alice.run("list").errors == "whistle: \\x1b]0;owned\\x07\n\\u009b2J\n")
            let detail = try alice.json("show", "1").including(["waveform": [Int](), "ending": "/../../owned"])
            relay.plan(.answer(status: 200, body: detail.text), for: "GET /api/whistles/1 ", times: 2)
            try alice.expectRefusal(["play-export", "1", "--format", "original"], saying: "not whistle's JSON")
        }
    }
#endif
