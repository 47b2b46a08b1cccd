/// Finding whistles of one tune, whatever it is called and whether or not they are solved.
///
/// `hearing` is told how many of the whistles that had never been listened to are done, where that can be known.
package protocol SimilarityActions {
    func similar(to id: Whistle.ID, hearing: (Progress) -> Void) throws -> SimilarWhistles

    func similarGroups(hearing: (Progress) -> Void) throws -> SimilarGroups
}
