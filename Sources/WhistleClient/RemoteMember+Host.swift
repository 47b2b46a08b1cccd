import WhistleCore
import WhistleModel
import WhistleSystem

/// The server refuses all of this to a member who is not a host.
extension RemoteMember: Host {
    package func invite(_ person: PersonName) throws -> Invitation {
        try link.call(APIRequest("POST /api/invitations", body: NamedPerson(person)))
    }

    package func invitees() throws -> InviteeList { try link.call(APIRequest("GET /api/invitations")) }

    package func revoke(_ person: PersonName) throws -> Revoked<String> {
        try link.call(APIRequest("POST /api/revocations", body: NamedPerson(person)))
    }

    package func renameGenre(_ old: GenreName, to new: GenreName) throws -> RenamedGenre {
        try link.call(APIRequest("PATCH /api/genres/\(old.description.percentEncoded)", body: NewGenre(name: new)))
    }

    package func addTunes(in file: File, named name: FilePath, charset: Charset?) throws -> TuneReport {
        var request: APIRequest = APIRequest(
            "POST /api/tunes", ["source": name.description, "encoding": charset?.name])
        request.http.headers["Content-Type"] = "application/octet-stream"
        request.http.body = [.file(file, size: try file.status().size)]
        return try link.call(request.repeatable.waiting(APIRequest.decodingTime))
    }

    package func addStarterTunes() throws -> TuneReport {
        try link.call(APIRequest("POST /api/tunes/starter").repeatable)
    }

    package func removeGenre(_ name: GenreName) throws -> RemovedGenre {
        try link.call(APIRequest("DELETE /api/genres/\(name.description.percentEncoded)"))
    }
}
