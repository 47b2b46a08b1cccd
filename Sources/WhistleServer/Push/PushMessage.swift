import WhistleModel

/// What the page's service worker shows.
struct PushMessage: Encodable, Sendable {
    static let test: PushMessage = PushMessage(body: "Notifications work on this device.", tag: "test", path: "#/inbox")

    /// Even with every character escaped, this fits the 4 kB of a push.
    private static let longestBody: Int = 500

    let body: String
    /// A message replaces one with the same tag, so one that is sent twice is seen once.
    let tag: String
    /// What a tap opens, within the page.
    let path: String
}

extension PushMessage {
    init(_ notice: Notice) {
        let scalars: String.UnicodeScalarView = notice.summary.unicodeScalars
        body =
            String(String.UnicodeScalarView(scalars.prefix(Self.longestBody)))
            + (scalars.count > Self.longestBody ? "…" : "")
        tag = "notice-\(notice.id)"
        path = "#/whistles/\(notice.whistleID)"
    }

    init(summingUp notices: [Notice]) {
        self.init(body: "You have \(notices.count.counting("new notification")).", tag: "many", path: "#/inbox")
    }
}
