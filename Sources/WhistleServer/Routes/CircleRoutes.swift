import WhistleKit
import WhistleSystem

extension Call {
    func addGenre() throws -> Response {
        let genre: AddedGenre = try write { try $0.addGenre((body() as NewGenre).name) }
        return try Response(genre.added ? .created : .ok, json: genre)
    }

    func follow(_ isFollowed: Bool) throws -> Response {
        let change = SubscriptionChange(genres: [try GenreName(argument)], isFollowed: isFollowed)
        return try Response(json: write { try $0.follow(change) })
    }

    // The gate has let in only hosts, except to add a device.

    func listInvitees() throws -> Response { try Response(json: site.store.readFile { try $0.host.invitees() }) }

    /// With nil, the link is for another device of the visitor's.
    func invite(_ newcomer: PersonName?) throws -> Response {
        let invitation: Invitation
        do {
            invitation = try site.store.writeFile {
                try $0.roster.inviteOnce(newcomer, maker: visitor.token ?? "", near: request.serverAddress)
            }
        } catch let error as WhistleError where error.remedyKind == .inviteExisting {
            throw WhistleError(error.code, error.message, remedy: "Choose another name, or ask the server's owner.")
        }
        let rows: [String]? = QRCode(invitation.url)?.rows.map { String($0.map { $0 ? "1" : "0" }) }
        return try Response(.created, json: invitation.adding(["qr": rows]))
    }

    func revoke() throws -> Response {
        let person = try PersonName((body() as NamedPerson).name)
        let ended: Revoked<String> = try site.store.writeFile { file in
            guard try !file.roster.hasHostLink(person) else {
                throw WhistleError(.forbidden, "\(person) is a host, and only the server's owner can revoke one")
            }
            return try file.host.revoke(person)
        }
        return try Response(json: ended)
    }

    func renameGenre() throws -> Response {
        let new: NewGenre = try body()
        return try Response(json: site.store.writeFile { try $0.host.renameGenre(GenreName(argument), to: new.name) })
    }

    func addTunes() throws -> Response {
        let name = FilePath(parameters["source"] ?? payload.fileName ?? "upload").name
        guard let file = payload.file, try file.status().size > 0 else { throw WhistleError.usage("the file is empty") }
        let charset: Charset? = try parameters["encoding"].map { typed in
            guard let charset = Charset(named: typed) else {
                throw WhistleError.usage("\(typed.quoted) is not an encoding")
            }
            return charset
        }
        return try readTunebook { try $0.addTunes(in: file, named: name, charset: charset) }
    }

    /// It shares the cores as the decoding of sound does, and takes no place among other people's writes.
    func readTunebook(_ body: (FileHost) throws -> TuneReport) throws -> Response {
        try Response(json: site.tunebooks.pass { try decode { _ in try body(site.store.apart.host) } })
    }

    func removeGenre() throws -> Response {
        try Response(json: site.store.writeFile { try $0.host.removeGenre(GenreName(argument)) })
    }
}
