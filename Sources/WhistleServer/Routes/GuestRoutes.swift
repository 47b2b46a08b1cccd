import WhistleKit

extension Call {
    /// Chat apps show no more of a description.
    private static let longestPreview: Int = 200

    func share() throws -> Response {
        try Response(.created, json: write { try $0.share(id(), near: request.serverAddress) })
    }

    /// A chat app runs no script, so the title and the description are in the page itself.
    func showGuestPage() throws -> Response {
        let response: Response
        if let call = try guestCall() {
            let whistle: Whistle = try call.read { try $0.whistle(call.id()) }
            let comments = String(whistle.comments.prefix(Self.longestPreview))
            response = try PageFile(named: "guest.html").response(filling: [
                "whistle": whistle.id.description, "title": "\(whistle.author) asks: what’s that tune?",
                "description": comments.isEmpty ? "Listen, and say so if you know the song." : comments,
            ])
        } else {
            response = try deadLinkPage()
        }
        // The token is in the address, and a proxy would log it with each of the page's files.
        return response.with(["Referrer-Policy": "strict-origin"])
    }

    /// A browser's player cannot send a bearer token.
    func playToGuest() throws -> Response {
        guard let call = try guestCall() else { throw Refusal.uninvited }
        return try call.playWhistle()
    }

    /// This call as one of the guest whose token is in its path, about their whistle.
    private func guestCall() throws -> Call? {
        let guest = try Visitor(guestToken: argument, in: site.store)
        return guest.sharedWhistle.map {
            Call(site: site, request: request, visitor: guest, argument: $0.description, payload: payload)
        }
    }
}
