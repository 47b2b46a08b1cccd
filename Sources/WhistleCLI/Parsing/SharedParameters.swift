import WhistleAudio
import WhistleKit
import WhistleSystem

extension Option {
    static let store: Option = Option(
        "store", value: "FILE", "The store's file, or a server's address; else WHISTLE_STORE, else the default",
        completion: .files)
    static let actor: Option = Option("as", value: "NAME", "Who is acting; else WHISTLE_USER, else the login name")
    static let json: Option = Option("json", "Print one JSON document")
    static let help: Option = Option("help", letter: "h", "Show help")
    static let version: Option = Option("version", "Show the version")

    /// The options that every command takes, before or after its name.
    static let global: [Option] = [.store, .actor, .json, .help, .version]

    static let genre: Option = Option("genre", letter: "g", value: "GENRE", "Its genre", completion: .stored(.genres))
    static let comments: Option = Option("comments", letter: "c", value: "TEXT", "What you remember about the tune")
    static let isPrivate: Option = Option("private", "Keep it from everyone else")
    static let override: Option = Option("override", "Allow it on other people's records")
    static let force: Option = Option("force", letter: "f", "Replace a file that exists")
    static let device: Option = Option("device", value: "DEVICE", "The microphone, as the recorder names it")
    static let at: Option = Option("at", value: "SECONDS", "Start this far in; 90 or 1:30")
    static let seconds: Option = Option("seconds", value: "N", "Stop after this many seconds")
    static let pageLimit: Option = Option(
        "limit", letter: "n", value: "N", "How many on a page; \(WhistleQuery.pageSize) by default")
    static let all: Option = Option("all", letter: "a", "All of them instead of a page")
    static let after: Option = Option("after", value: "CURSOR", "The page after this cursor")
    static let songArtist: Option = Option("artist", value: "NAME", "Only songs whose artist has this in the name")
    static let songYears: Option = Option("year", value: "YEARS", "Only songs of a year or years: 1984 or 1980-1989")
}

extension Operand {
    static let whistle: Operand = Operand("ID", "The whistle's id", completion: .stored(.whistles))
    static let sound: Operand = Operand(
        "ID|FILE", "What to listen to; - for stdin, nothing for the microphone", count: .optional, completion: .files)
    static let song: Operand = Operand("SID", "The song's id", completion: .stored(.songs))
    static let tune: Operand = Operand("TID", "The tune's id", completion: .stored(.tunes))
}

extension Arguments {
    /// `--genre`, `--comments` and `--private`.
    func whistleDetails() throws -> WhistleDetails {
        try WhistleDetails(genre: checked(.genre), comments: checked(.comments), isPrivate: has(.isPrivate))
    }

    /// `--at` and `--seconds`.
    func audioPart() throws -> AudioPart { AudioPart(start: try start() ?? 0, length: try length()) }

    func start() throws -> Double? { try seconds(.at, mayBeZero: true) }

    func length() throws -> Double? { try seconds(.seconds, mayBeZero: false) }

    /// Where to write sound; `-` is standard output, which cannot hold JSON too.
    func output(_ option: Option) throws -> FilePath? {
        guard path(option) != "-" || !has(.json) else { throw WhistleError.usage("-o - and --json do not go together") }
        return path(option)
    }

    /// `--limit`; nil for `--all`.
    func pageSize() throws -> Int? {
        try requireAtMostOne(of: .pageLimit, .all)
        return has(.all) ? nil : try count(.pageLimit) ?? WhistleQuery.pageSize
    }

    /// `--artist` and `--year`.
    func songFilter() throws -> SongFilter { try SongFilter(artist: text(.songArtist), years: text(.songYears)) }

    func charset(_ option: Option) throws -> Charset? {
        guard let name = text(option) else { return nil }
        guard let charset = Charset(named: name) else {
            throw WhistleError.usage("\(name.quoted) is not an encoding", remedy: "`iconv -l` lists them.")
        }
        return charset
    }

    /// The whistle that an `Operand.sound` names, unless that is a file or the microphone.
    func soundID() throws -> Whistle.ID? { words.first?.isDigits == true ? try id() : nil }
}
