/// Asking people outside the circle about one's own whistle.
package protocol SharingActions {
    /// Makes a link for guests; earlier ones keep working.
    func share(_ id: Whistle.ID) throws -> GuestLink

    /// Ends all of the whistle's links for guests. What they suggested stays.
    func unshare(_ id: Whistle.ID) throws -> Revoked<Whistle.ID>
}
