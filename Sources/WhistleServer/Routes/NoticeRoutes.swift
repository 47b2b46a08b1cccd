import WhistleKit
import WhistleSystem

extension Call {
    func listNotices() throws -> Response {
        let includesRead: Bool = try request.query.flag("all") ?? false
        return try Response(json: NoticeList(notifications: read { try $0.notices(includingRead: includesRead) }))
    }

    func claimAllNotices() throws -> Response {
        try Response(json: NoticeList(notifications: write { try $0.claim($0.notices(includingRead: false)) }))
    }

    func claimNotices() throws -> Response {
        try Response(json: NoticeList(notifications: write { try $0.claim(ids: selection()) }))
    }

    func giveBackNotices() throws -> Response {
        try write { try $0.giveBack(selection()) }
        return try Response(json: NoticeList(notifications: read { try $0.notices(includingRead: false) }))
    }

    func streamNotices() throws -> Response {
        let last: Notice.ID? = request.headers["last-event-id"].flatMap { Identifier(digits: $0) }
        let stream = try NoticeStream(for: visitor, after: last, on: site)
        // Without the first header, nginx would hold events back until it had a buffer full.
        return Response(type: "text/event-stream", body: .stream(size: nil) { stream.next().map { Array($0.utf8) } })
            .with(["X-Accel-Buffering": "no", "Connection": "close"])
    }

    /// Names the browser's subscription, so that it can end with the session.
    private static let deviceCookie: String = "whistle-device"

    /// Ends the pushes to this browser, unless they are for `person`.
    func endPushes(unlessFor person: PersonName = .nobody) throws {
        guard let id = request.cookies[Self.deviceCookie].flatMap({ [UInt8](hex: $0) }),
            let device = try site.store.readFile({ try $0.pushDevices.device(id) }), device.person != person
        else { return }
        try site.store.writeFile { try $0.pushDevices.remove(id) }
    }
}

#if Server
    extension Route {
        static let push: [Route] = [
            Route("GET /api/push", for: .invited, { try $0.showPushes() }),
            Route("POST /api/push", for: .invited, { try $0.addDevice() }),
            Route("DELETE /api/push", for: .invited, { try $0.removeDevice() }),
            Route("POST /api/push/test", for: .invited, { try $0.testDevice() }),
        ]
    }

    extension Call {
        private static let secretSize: Int = 16

        fileprivate func showPushes() throws -> Response {
            let endpoints: [String] = try site.store.readFile { try $0.pushDevices.all(of: visitor.person) }.map(
                \.endpoint)
            let key: String = try site.pusher.sender.key().publicKey.base64URL
            return try Response(json: ["key": key, "endpoints": endpoints] as JSONObject)
        }

        fileprivate func addDevice() throws -> Response {
            let given: BrowserSubscription = try body()
            let endpoint = try PushEndpoint(given.endpoint, addedHosts: site.pusher.sender.addedHosts)
            let key: [UInt8] = given.keys.flatMap { [UInt8](base64URL: $0.p256dh) } ?? []
            let secret: [UInt8] = given.keys.flatMap { [UInt8](base64URL: $0.auth) } ?? []
            guard secret.count == Self.secretSize, P256Key().sharedSecret(with: key) != nil else {
                throw WhistleError.usage("\"keys\" must hold a P-256 key as \"p256dh\", and 16 bytes as \"auth\"")
            }
            let device = PushDevice(
                person: visitor.person, endpoint: endpoint.url, publicKey: key, secret: secret)
            try site.store.writeFile { try $0.pushDevices.add(device, underToken: visitor.token ?? "") }
            return try Response(.created, json: ["endpoint": device.endpoint]).with(
                request.settingCookie(Self.deviceCookie, to: device.id.hex))
        }

        fileprivate func removeDevice() throws -> Response {
            let device: PushDevice = try ownDevice()
            try site.store.writeFile { try $0.pushDevices.remove(device.id) }
            return try Response(json: ["endpoint": device.endpoint])
        }

        fileprivate func testDevice() throws -> Response {
            let device: PushDevice = try ownDevice()
            try site.pusher.sendTest(to: device)
            return try Response(.accepted, json: ["endpoint": device.endpoint])
        }

        private func ownDevice() throws -> PushDevice {
            let given: BrowserSubscription = try body()
            let own: [PushDevice] = try site.store.readFile { try $0.pushDevices.all(of: visitor.person) }
            guard let device = own.first(where: { $0.endpoint == given.endpoint }) else {
                throw WhistleError(.notFound, "notifications are not turned on for this device")
            }
            return device
        }
    }
#else
    extension Route {
        static let push: [Route] = []
    }
#endif
