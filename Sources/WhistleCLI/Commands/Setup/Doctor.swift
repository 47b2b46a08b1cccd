import WhistleAudio
import WhistleKit
import WhistleSystem

enum Doctor: Command {
    private struct Finding {
        let name: String
        let detail: String
        /// Nil when all is well.
        var remedy: String?

        var json: JSONObject { ["name": name, "ok": remedy == nil, "detail": detail, "remedy": remedy] }

        func lines(width: Int) -> [Text] {
            let mark: Text = remedy == nil ? Text("✓", .green) : Text("✗", .red)
            let label: Text = "\(mark) \(Text(name, .bold).padded(to: 11))"
            let lines: [Text] = Text(detail).hanging(from: label, width: width)
            guard let remedy else { return lines }
            // The command that keeps a take stays on one line, so that it can be copied.
            return lines
                + Text(remedy, .yellow).hanging(from: .spaces(label.width), width: name == "take" ? .max : width)
        }
    }

    private static let installDevices: String = "Install pipewire-bin, pulseaudio-utils or alsa-utils."

    static let declaration: Declaration = Declaration(
        name: "doctor", summary: "Say what is set up, and how to mend what is not",
        discussion: "It opens the microphone for a moment, to see which recorder works, and keeps nothing.",
        options: [.device], examples: ["doctor"])

    static func run(_ arguments: Arguments, in context: Context) throws {
        let location: StoreLocation = try context.location
        let member: any Member = try context.member()
        let store: Finding = store(at: location, of: member)
        let user: String? = location.path != nil || store.remedy == nil ? try member.person.description : nil
        let survey: AudioSurvey = context.audio.survey()
        let takes: [FilePath] = try context.takes.lostTakes()
        let findings: [Finding] =
            [store, recorder(in: context, survey), player(survey)] + decoders(survey) + [tags, tunebooks, server]
            + takes.map {
                Finding(
                    name: "take", detail: "one was never stored",
                    remedy: "Delete its file, or keep it with: \(context.command(storingTakeAt: $0))")
            }
        try context.console.present(
            [
                "ok": findings.allSatisfy { $0.remedy == nil }, "version": Release.version, "user": user,
                "store": location.description, "lostTakes": takes, "checks": findings.map(\.json),
            ] as JSONObject,
            records: findings.map { [$0.name, $0.remedy == nil ? "ok" : "problem", $0.detail, $0.remedy] }
        ) { width in findings.flatMap { $0.lines(width: width) } }
    }

    private static func store(at location: StoreLocation, of member: any Member) -> Finding {
        let person: PersonName
        do {
            _ = try member.genreNames()
            person = try member.person
        } catch {
            let failure = WhistleError(forCommandLine: error)
            return Finding(
                name: "store", detail: failure.message, remedy: failure.remedy ?? "Name another with --store.")
        }
        guard let path = location.path else {
            return person == .nobody
                ? Finding(name: "store", detail: "\(location), not logged in", remedy: Remedy.logIn.commandLineWords)
                : Finding(name: "store", detail: "\(location), as \(person)")
        }
        guard FileSystem.exists(path) else {
            return Finding(name: "store", detail: "\(path), which the first write creates")
        }
        guard FileSystem.isWritable(path), FileSystem.isWritable((path.resolved ?? path).parent) else {
            return Finding(
                name: "store", detail: "\(path) is read-only",
                remedy: "Writing needs permission for the file and its folder.")
        }
        return Finding(name: "store", detail: "\(path), format \(StoreFile.formatVersion)")
    }

    private static func recorder(in context: Context, _ survey: AudioSurvey) -> Finding {
        do {
            let microphone: Microphone = try context.openMicrophone()
            _ = microphone.stop()
            return Finding(name: "recorder", detail: microphone.recorderName)
        } catch {
            let mend: String =
                survey.recorders.allSatisfy { $0 == "ffmpeg" }
                ? installDevices : "Plug in a microphone, or start the sound server."
            return Finding(
                name: "recorder",
                detail: (error as? AudioError)?.attempts.joined(separator: "; ") ?? WhistleError(error).message,
                remedy: mend + " `whistle record --from FILE` needs none.")
        }
    }

    private static func player(_ survey: AudioSurvey) -> Finding {
        guard !survey.players.isEmpty else {
            return Finding(name: "player", detail: "none is installed", remedy: installDevices)
        }
        return Finding(name: "player", detail: survey.players.joined(separator: ", "))
    }

    private static func decoders(_ survey: AudioSurvey) -> [Finding] {
        [
            Finding(name: "libsndfile", detail: survey.libsndfileVersion),
            survey.ffmpeg.map { Finding(name: "ffmpeg", detail: $0.description) }
                ?? Finding(
                    name: "ffmpeg", detail: "not installed; phone memos (M4A) need it",
                    remedy: "sudo apt install ffmpeg"),
        ]
    }

    private static var tags: Finding {
        guard !Tags.hasReader else { return Finding(name: "tags", detail: "TagLib, libcue") }
        return Finding(
            name: "tags", detail: "whistle-tags is missing; cue sheets and some tags of music need it",
            remedy: "`make build` builds it.")
    }

    private static var tunebooks: Finding {
        let absences: [String] = LibraryError.absences().map(\.description)
        guard !absences.isEmpty else { return Finding(name: "tunebooks", detail: "libarchive, libexpat") }
        return Finding(
            name: "tunebooks", detail: absences.joined(separator: "; "),
            remedy: "Install libarchive13 and libexpat1, and build with `make build`.")
    }

    private static var server: Finding {
        Serve.program.map { Finding(name: "server", detail: $0.description) }
            ?? Finding(name: "server", detail: "not installed", remedy: "`make build` builds it.")
    }
}
