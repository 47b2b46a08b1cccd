#if Server
    import ProgramTestSupport
    import Testing

    extension PageTests {
        /// The browser's own push service is not ours to call, so ours stands in for it, and DevTools delivers.
        @Test(.requiresPushService) func aNewMemberFollowsAllTurnsPushesOnAndTheWorkerShowsThem() throws {
            let service = try PushService(in: sandbox)
            let (server, address) = try service.serve()
            let bob = try browser(for: "bob", at: address)
            try bob.press("Follow every genre")
            try bob.wait(until: "!$('.offer button')")
            try bob.devTools("Browser.grantPermissions", ["permissions": ["notifications"]])
            _ = try bob.value(
                of: """
                    Object.assign(PushManager.prototype, {
                      getSubscription: async () => window.subscription,
                      subscribe: async () =>
                        (window.subscription = { ...\(service.subscription("201").text), unsubscribe: async () => {} }),
                    }) && null
                    """)
            try bob.press("Inbox")
            try bob.press("Turn on")
            try bob.press("Send a test")
            _ = try service.pushes(to: "201", count: 1)

            try sandbox.json("genres", "add", "Polka")
            try sandbox.record("--genre", "polka", "--comments", "on the bus")
            let message = try service.pushes(to: "201", count: 2)[1]["message"]
            // Chromium forgets a notification that is asked for while it is being shown, so the worker says when it is.
            try bob.runInWorker(
                of: address,
                """
                const plain = registration.showNotification.bind(registration);
                registration.showNotification = (...parts) => plain(...parts).then(() => tell("shown"));
                """)
            try bob.devTools("ServiceWorker.enable", [:])
            try bob.devTools(
                "ServiceWorker.deliverPushMessage", ["origin": address, "registrationId": "0", "data": message.text])
            try bob.wait(until: "window.told === 'shown'")
            let shown = "navigator.serviceWorker.ready.then((worker) => worker.getNotifications())"
            #expect(try bob.value(of: shown + ".then((all) => all.length)").int == 1)
            let body = try bob.value(of: shown + ".then(([{ body }]) => body)")
            #expect(body.string?.hasSuffix("Polka genre. alice wrote “on the bus”.") == true)

            // No driver can tap a notification, so the worker is handed the event.
            try bob.runInWorker(
                of: address,
                """
                registration.getNotifications().then(([notification]) =>
                  dispatchEvent(new NotificationEvent("notificationclick", { notification, action: "" })))
                """)
            try bob.wait(until: "location.hash === '#/whistles/1'")

            try bob.runInWorker(
                of: address,
                """
                PushManager.prototype.subscribe = async (options) => options.applicationServerKey && \(service.subscription("new/201").text);
                dispatchEvent(new ExtendableEvent("pushsubscriptionchange"))
                """)
            try waitUntil("it is renewed, with no old subscription") {
                try RawDatabase(sandbox.store).count("push_device") == 2
            }
            try RawDatabase(sandbox.store).execute("DELETE FROM push_device WHERE endpoint NOT LIKE '%/new/%'")

            try bob.wait(until: "!$('a.toast')")
            try bob.press("Sign out")
            try bob.confirm()
            try bob.wait(for: "invited friends")
            #expect(try RawDatabase(sandbox.store).count("push_device") == 0)
            #expect(try bob.devTools("Page.getAppManifest", [:])["manifest"]["startUrl"].string == address + "/")
            #expect(try bob.faults().filter { !$0.contains("waitUntil") } == [] && server.isRunning)
        }
    }

    extension Browser {
        /// Runs a script in the page's service worker. There, `tell` sets the page's `window.told`.
        fileprivate func runInWorker(of address: String, _ script: String) throws {
            _ = try value(
                of: """
                    (window.told = null, window.news ??= new BroadcastChannel("test"),
                     news.onmessage = ({ data }) => (window.told = data), null)
                    """)
            let targets = try devTools("Target.getTargets", [:])["targetInfos"].elements
            let worker = try #require(targets.first { $0["url"].string == address + "/worker.js" })
            let session = try devTools("Target.attachToTarget", ["targetId": worker["targetId"]])["sessionId"]
            let whole = "self.tell = (word) => new BroadcastChannel('test').postMessage(word); \(script); tell('run')"
            let call = JSON.object(["id": 1, "method": "Runtime.evaluate", "params": ["expression": whole]])
            try devTools("Target.sendMessageToTarget", ["sessionId": session, "message": call.text])
            try wait(until: "window.told")
        }
    }
#endif
