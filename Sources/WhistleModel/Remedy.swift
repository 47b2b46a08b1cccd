/// A way out of a failure that each front words for itself: the command line names a command or a flag.
package enum Remedy: String, Sendable {
    case listWhistles, listSuggestions, listTunes, listGenres, listPeople, listInvitations
    case chooseAChange, chooseAPart, chooseAFormat, chooseAStore, chooseAnAddress
    case recordFromFile, exportInsteadOfPlaying, importFolder
    case singLonger, fillLibrary, listSongs, updateSongs
    case makePublic
    case overrideOwnership, replaceFile, inviteExisting
    case checkStore, rescueStore
    case logIn, useStoreFile

    /// The remedy for anyone who is not at the command line.
    package var plainWords: String {
        switch self {
        case .listWhistles: "The list of whistles has their ids."
        case .listSuggestions: "A whistle's suggestions have their ids."
        case .listTunes: "The list of tunes has their ids."
        case .listGenres: "Choose one that the store has, or add it first."
        case .listPeople: "The list of people has their names."
        case .listInvitations: "The list of invitations says who has."
        case .chooseAChange: "Give a genre, comments, a date or the privacy."
        case .chooseAPart: "Choose a part of it."
        case .chooseAFormat: "End the name in the format's usual ending."
        case .chooseAStore: "Name another file as the store."
        case .chooseAnAddress: "Choose another address."
        case .recordFromFile: "A recording can also come from a file."
        case .exportInsteadOfPlaying: "The sound can also be written to a file."
        case .importFolder: "Name one of the files in it."
        case .singLonger: "Whistle or hum for five seconds or more."
        case .fillLibrary: "The store's owner can add music and tunes."
        case .listSongs: "A match has the id of its song."
        case .updateSongs: "Plug in its drive, or update the songs if it has moved."
        case .makePublic: "Make it public first."
        case .overrideOwnership: "Ask its author."
        case .replaceFile: "Choose another name."
        case .inviteExisting: "Choose another name."
        case .checkStore: "A check of the store lists what is damaged; a backup may hold it whole."
        case .rescueStore: "An export saves what can be read; a backup may hold the rest."
        case .logIn: "Log in with an invitation link from the server's owner."
        case .useStoreFile: "Do it on the server's machine, on the store's file."
        }
    }
}
