#if Server
    import AudioTestSupport
    import ProgramTestSupport
    import Testing
    import WhistleModel

    @Suite(.requires("xvfb-run", "WebKitWebDriver")) struct WebKitTests {
        private static let prelude = """
            const $ = (selector) => document.querySelector(selector);
            const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
            const until = async (condition) => {
              while (!(await condition())) {
                if (performance.now() > 120_000) throw new Error(`${condition} on ${document.body.innerText}`);
                await pause(50);
              }
            };
            const isStored = (words) => new Promise((resolve) => {
              indexedDB.open("whistle").onsuccess = ({ target: { result } }) => {
                const request = result.transaction("takes").objectStore("takes").getAll();
                request.onsuccess = () => resolve(JSON.stringify(request.result).includes(words));
              };
            });
            await until(() => $("main h1"));
            location.hash = "#/record";
            """

        @Test func aTakeThatIsRestoredAndEditedCanStillBeSent() throws {
            let sandbox = try Sandbox()
            let (server, address) = try sandbox.serve()
            let link = try "\(address)/join/\(sandbox.invite("alice"))"
            func visit(_ script: String) throws -> String {
                var browser = sandbox
                browser.launcher = [
                    "xvfb-run", "-a", "/usr/bin/python3", Sandbox.checkout + "/Tests/Helpers/webkit.py",
                ]
                return try browser.run(sandbox.folder["profile"], link, Self.prelude + script).succeeded().output
            }
            _ = try visit(
                """
                const { keep, newTake } = await import("./page/takes.js");
                await keep({ ...newTake(), audio: new Blob([new Uint8Array(\(TestSite.memo))]) });
                """)
            let problem = try visit(
                """
                await until(() => $("textarea"));
                $("textarea").value = "on the bus";
                $("textarea").dispatchEvent(new Event("input", { bubbles: true }));
                await until(() => isStored("on the bus"));
                $("#submit").click();
                await until(() => $(".problem") || location.hash.includes("whistles"));
                return $(".problem")?.innerText ?? "none";
                """)
            #expect(problem == "none\n")
            #expect(try sandbox.json("show", "1")["comments"].string == "on the bus")
            #expect(try sandbox.run("play-export", "1", "--format", "original", "-o", "-").bytes == TestSite.memo)
            #expect(server.isRunning)
        }
    }
#endif
