// Requests about several records at once, which change all of them or none.

/// Some whistles, or some notifications.
package struct Selection<Record>: RequestBody {
    package let ids: [Identifier<Record>]

    package enum CodingKeys: CodingKey, CaseIterable { case ids }

    package init(ids: [Identifier<Record>]) { self.ids = ids }
}

package struct BatchEdit: RequestBody {
    package let ids: [Whistle.ID]
    package let edit: Strict<WhistleEdit>

    package enum CodingKeys: CodingKey, CaseIterable { case ids, edit }

    package init(ids: [Whistle.ID], edit: WhistleEdit) {
        self.ids = ids
        self.edit = Strict(edit)
    }
}

/// Genres to follow, or to leave.
package struct SubscriptionChange: RequestBody {
    package let genres: [GenreName]?
    /// Every genre, and those that are added later.
    @OmittedWhenFalse package var coversAll: Bool
    package let isFollowed: Bool

    package enum CodingKeys: String, CodingKey, CaseIterable {
        case genres
        case coversAll = "all"
        case isFollowed = "subscribed"
    }

    package init(genres: [GenreName], coversAll: Bool = false, isFollowed: Bool) {
        self.genres = genres
        self.isFollowed = isFollowed
        self.coversAll = coversAll
    }
}
