import WhistleKit

extension Remedy {
    /// The remedy in terms of commands and flags.
    var commandLineWords: String {
        switch self {
        case .listWhistles: "`whistle list` shows the ids."
        case .listSuggestions: "`whistle show ID` lists a whistle's suggestions."
        case .listTunes: "`whistle tunes list` shows the ids."
        case .listGenres: "`whistle genres` lists them, and `whistle genres add NAME` adds one."
        case .listPeople: "`whistle people` lists the names."
        case .listInvitations: "`whistle invite --list` shows who has."
        case .chooseAChange: "Give --genre, --comments, --recorded, --private or --public."
        case .chooseAPart: "Choose a part with --at."
        case .chooseAFormat: "Add --format with one of \(ExportFormat.all.map(\.description).listed(with: "or"))."
        case .chooseAStore: "Name another file with --store or WHISTLE_STORE."
        case .chooseAnAddress: "Choose another address with --listen."
        case .recordFromFile: "`whistle record --from FILE` takes a file; `whistle doctor` says more."
        case .exportInsteadOfPlaying: "`whistle doctor` says more; `whistle play-export ID` writes a whistle to a file."
        case .importFolder: "`whistle import` takes folders."
        case .singLonger: plainWords
        case .fillLibrary: "Fill it with `whistle songs add ~/Music`, or with `whistle tunes add --starter`."
        case .listSongs: "`whistle songs list` shows the ids."
        case .updateSongs: "Run `whistle songs update`, or plug in the drive with the music."
        case .makePublic: "`whistle edit ID --public` opens it."
        case .overrideOwnership: "On a store of your own, --override lifts that rule."
        case .replaceFile: "Choose another name, or replace it with --force."
        case .inviteExisting: "Add --existing if it is for that person, or choose another name."
        case .checkStore: "`whistle check` lists what is damaged; a backup may hold it whole."
        case .rescueStore: "`whistle check` shows the damage, and `whistle export DIR` saves what can be read."
        case .logIn: "`whistle login LINK` takes an invitation link from the server's owner."
        case .useStoreFile: "Run it on the server's machine, with --store FILE."
        }
    }
}

extension WhistleError {
    /// Any failure, with its remedy as the command line words it.
    init(forCommandLine error: any Error) {
        let cause = WhistleError(error)
        self.init(cause.code, cause.message, remedy: cause.remedyKind?.commandLineWords ?? cause.remedy)
    }
}
