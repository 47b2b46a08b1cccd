import WhistleCore
import WhistleModel
import WhistleStore

/// A member whose store is a file. The rules on who may do what live here, and a server applies them through this too.
package struct FileMember: Member {
    package let person: PersonName
    let file: StoreFile
    /// Lifts the rule that only a record's author changes it. It does not reveal private whistles.
    let overridesOwnership: Bool

    var store: Store { file.store }
}
