import WhistleCore

/// One person using one store, be that a file or a server. Its methods are what a member can do.
///
/// Every method blocks until it is done, changes all that it names or nothing, and may be called from any thread.
/// Someone else's private whistle gets the same answers as one that never existed.
package protocol Member: WhistleActions, SuggestionActions, CircleActions, NoticeActions, TuneActions {
    /// Who is acting. On a server the token says so, and it may take a request to find out.
    var person: PersonName { get throws }
}
