#if Server
    import ProgramTestSupport
    import Testing
    import WhistleModel

    struct SecondTryTests {
        let (alice, bob): (Sandbox, Sandbox)

        init() throws {
            alice = try Sandbox()
            bob = alice.acting(as: "bob")
            let studio = alice.using(store: "studio.db")
            try studio.json("tunes", "add", "--starter")
            for title in ["greensleeves", "ode"] {
                let id = try studio.json("tunes", "list", "--search", title)["tunes"].each("id")[0].text
                try studio.json("tunes", "play", id, "--seconds", "12", "-o", "\(title).wav")
            }
        }

        private func news(of person: Sandbox) throws -> [String] {
            try person.json("inbox", "--all", "--keep")["notifications"].elements.map {
                "\($0["whistleId"].int) \($0["text"].string ?? "")"
            }
        }

        @Test func anAuthorHearsOnceOfAMatchAndNeverOfSomeoneElsesPrivateOne() throws {
            try bob.json("import", "ode.wav", "greensleeves.wav")
            try alice.json("import", "ode.wav", "greensleeves.wav", "--private")
            let (server, _) = try alice.serve()
            try alice.json("solve", "4", "--title", "A secret")
            try alice.json("solve", "3", "--title", "Open")
            try alice.json("edit", "3", "--public")
            // The newest are tried first, so this ends the round.
            try waitUntil("bob is told") { try !news(of: bob).isEmpty }
            #expect(try news(of: bob) == ["1 Open"])

            try alice.json("edit", "4", "--public")
            try waitUntil("bob is told again") { try news(of: bob).count > 1 }
            try alice.json("edit", "4", "--private")
            #expect(try news(of: bob) == ["1 Open"] && server.errors.contains("nobody is invited"))
        }

        @Test func newTunesAreTriedAndALinkHasTheServersAddress() throws {
            try bob.json("import", "ode.wav", "--private")
            let (server, address) = try alice.serve()
            #expect(try alice.json("invite", "carol")["url"].string?.hasPrefix(address + "/join/") == true)
            try alice.json("tunes", "add", "--starter")
            try waitUntil("bob is told") { try !news(of: bob).isEmpty }
            #expect(
                try news(of: bob) == ["1 Ode to Joy"] && news(of: alice) == []
                    && server.isRunning)
        }
    }
#endif
