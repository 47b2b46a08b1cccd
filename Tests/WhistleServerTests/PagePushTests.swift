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
            try bob.devTools("ServiceWorker.enable", [:])
            try bob.devTools(
                "ServiceWorker.deliverPushMessage", ["origin": address, "registrationId": "0", "data": message.text])
            let shown = "navigator.serviceWorker.ready.then((worker) => worker.getNotifications())"
            try waitUntil("it is shown") { try bob.value(of: shown + ".then((all) => all.length)").int == 1 }
            let notification = try bob.value(of: shown + ".then(([{ body }]) => ({ body }))")
            #expect(notification["body"].string?.hasSuffix("Polka genre. alice wrote “on the bus”.") == true)

            // No driver can tap a notification, so the worker is handed the event.
            let targets = try bob.devTools("Target.getTargets", [:])["targetInfos"].elements
            let worker = try #require(targets.first { $0["url"].string == address + "/worker.js" })
            let session = try bob.devTools("Target.attachToTarget", ["targetId": worker["targetId"]])["sessionId"]
            let tap = """
                registration.getNotifications().then(([notification]) =>
                  dispatchEvent(new NotificationEvent("notificationclick", { notification, action: "" })))
                """
            let call = JSON.object(["id": 1, "method": "Runtime.evaluate", "params": ["expression": tap]])
            try bob.devTools("Target.sendMessageToTarget", ["sessionId": session, "message": call.text])
            try bob.wait(until: "location.hash === '#/whistles/1'")

            try bob.wait(until: "!$('a.toast')")
            try bob.press("Sign out")
            try bob.confirm()
            try bob.wait(for: "invited friends")
            #expect(try RawDatabase(sandbox.store).count("push_device") == 0)
            #expect(try bob.devTools("Page.getAppManifest", [:])["manifest"]["startUrl"].string == address + "/")
            #expect(try bob.faults().filter { !$0.contains("waitUntil") } == [] && server.isRunning)
        }
    }
#endif
