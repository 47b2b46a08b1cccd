import WhistleModel

extension RemoteMember {
    package func share(_ id: Whistle.ID) throws -> GuestLink {
        try link.call(APIRequest("POST /api/whistles/\(id)/links").repeatable)
    }

    package func unshare(_ id: Whistle.ID) throws -> Revoked<Whistle.ID> {
        try link.call(APIRequest("DELETE /api/whistles/\(id)/links").repeatable)
    }
}
