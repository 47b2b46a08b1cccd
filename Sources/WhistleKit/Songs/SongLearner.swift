import WhistleAudio
import WhistleEngine
import WhistleModel
import WhistleStore
import WhistleSystem

/// Finds out what a new or changed file holds, on any thread. It does not touch the store.
struct SongLearner: Sendable {
    /// A song in the file.
    struct Track: Sendable {
        let span: Song.Span?
        let names: SongNames
        let lyrics: Lyrics?
        /// The stored song that it is.
        var id: Song.ID?
        /// Set if it stays removed.
        var removalDepth: Int?
        var needsHearing: Bool = true
        var sound: SongSound?
    }

    struct Findings: Sendable {
        let record: FileRecord
        var tracks: [Track] = []
        var warnings: [PassedOver] = []
        /// A text of its tags whose charset is in doubt.
        var doubtful: String?
    }

    enum Outcome: Sendable {
        case read(Findings)
        /// The file is of no use until it changes.
        case omitted(OmittedFile, complaint: String?)
        /// The cause lies outside the file, so it is worth another try.
        case failed(reason: String)
    }

    static let reading: FileRecord.Reading = Tags.hasReader ? .withTagLib : .withoutTagLib

    let audio: AudioTools
    let file: MusicFile

    func examine() -> Outcome {
        do {
            return .read(try read())
        } catch let error where Music.isOtherFile(file.path, failingWith: error) {
            let complaint: String? = file.found.wasNamed ? WhistleError(error).message : nil
            return .omitted(OmittedFile(stamp: file.stamp, reason: nil), complaint: complaint)
        } catch let error where [.badFile, .tooLarge].contains(WhistleError(error).code) {
            let reason: String = WhistleError(error).message
            return .omitted(OmittedFile(stamp: file.stamp, reason: reason), complaint: reason)
        } catch {
            return .failed(reason: PassedOver(path: file.path, error: error).reason)
        }
    }

    private func read() throws -> Findings {
        // Its tracks, with their ids and corrections, would give way to one song.
        guard Tags.hasReader || !file.known.contains(where: { $0.file.reading == .withTagLib && $0.place.span != nil })
        else { throw WhistleError(.missingTool, SongReport.needsTagReader) }
        let music: Music = try audio.openMusic(file.open())
        guard music.promisedDuration <= Limits.songSeconds else { throw Limits.songTooLong }
        let tags: Tags = try music.tags()
        var findings = Findings(
            record: FileRecord(stamp: file.stamp, reading: Self.reading, sha256: try music.soundHash()))
        try describe(music, tags: tags, in: &findings)
        recognize(&findings.tracks, sound: findings.record.sha256)
        if findings.tracks.contains(where: \.needsHearing) { try hear(music, into: &findings) }
        return findings
    }

    // Which songs there are, and what they are called.

    private func describe(_ music: Music, tags: Tags, in findings: inout Findings) throws {
        var decoder = TagDecoder(given: file.folder.charset(of: file.path))
        let cue: [CueSheet.Track] = try cueTracks(
            of: music, tags: tags, decoder: &decoder, warnings: &findings.warnings)
        let lyrics: Lyrics? = try lyrics(tags: tags, decoder: &decoder, warnings: &findings.warnings)
        let named = SongNames(path: file.path, in: file.folder)
        let whole = SongNames(
            tags.groups + cue.prefix(cue.count == 1 ? 1 : 0).map(\.tags), orElse: named, decoder: &decoder)
        findings.tracks = cue.count > 1 ? [] : [Track(span: nil, names: whole, lyrics: lyrics)]
        for (index, track) in cue.enumerated() where cue.count > 1 {
            let span = Song.Span(start: track.start, stop: cue.dropFirst(index + 1).first?.start)
            let untitled = SongNames(title: "\(whole.album ?? whole.title), track \(index + 1)")
            var names = SongNames([track.tags], orElse: untitled, decoder: &decoder)
            names.artist = names.artist ?? whole.artist
            names.album = names.album ?? whole.album ?? whole.title
            names.year = names.year ?? whole.year
            names.genre = names.genre ?? whole.genre
            findings.tracks.append(Track(span: span, names: names, lyrics: lyrics?.part(span)))
        }
        findings.doubtful = decoder.doubtful
    }

    /// By a sheet beside the file, else by one in its tags, else by the marks that FLAC keeps.
    private func cueTracks(of music: Music, tags: Tags, decoder: inout TagDecoder, warnings: inout [PassedOver]) throws
        -> [CueSheet.Track]
    {
        var sheets: [CueSheet] = try besideFile { try file.folder.sheets(in: decoder.given, audio: audio) }
        for sheet in sheets {
            let tracks: [CueSheet.Track] = sheet.tracks(in: file.path, among: file.folder.entries)
            guard !tracks.isEmpty else { continue }
            decoder.doubtful = sheet.doubtful
            return tracks
        }
        if Tags.hasReader, let embedded = tags.groups.lazy.compactMap({ $0["CUESHEET"]?.first }).first {
            let sheet: CueSheet = try CueSheet.parse(decoder.text(embedded), at: file.path, audio: audio)
            if Set(sheet.tracks.map(\.file)).count == 1 { return sheet.tracks }
            sheets.append(sheet)
        }
        for sheet in sheets {
            guard let fault = sheet.fault else { continue }
            guard file.known.allSatisfy({ $0.place.span == nil }) else {
                throw WhistleError(.system, "its tracks stay as they were: in \(sheet.path.name), \(fault)")
            }
            warnings.append(PassedOver(path: sheet.path, reason: "the cue sheet is not used: \(fault)"))
        }
        if !Tags.hasReader {
            warnings += file.folder.cueSheets.map { PassedOver(path: $0, reason: SongReport.needsTagReader) }
        }
        return Set(music.trackStarts).sorted().map { CueSheet.Track(start: $0) }
    }

    /// Timed lyrics before others, and those of an LRC file before those of the tags.
    private func lyrics(tags: Tags, decoder: inout TagDecoder, warnings: inout [PassedOver]) throws -> Lyrics? {
        var texts: [String] = []
        if let path = file.folder.lyricsFile(of: file.path) {
            if let text = try besideFile({ try decoder.text(ofFile: path) }) {
                texts.append(text)
            } else {
                warnings.append(
                    PassedOver(path: path, reason: "the lyrics are not used: they are past the limit of 1 MB"))
            }
        }
        texts += tags.groups.flatMap { ($0["LYRICS"] ?? []) + ($0["UNSYNCEDLYRICS"] ?? []) }.map { decoder.text($0) }
        let all: [Lyrics] = texts.withoutRepeats.compactMap(Lyrics.init(lrc:))
        return all.first(where: \.isTimed) ?? all.first
    }

    /// Runs `read`, whose failure is about another file and must name that.
    private func besideFile<Value>(_ read: () throws -> Value) throws -> Value {
        do { return try read() } catch let error as SystemError { throw WhistleError(error) }
    }

    // Which of them the store has already.

    /// Pairs the tracks with the known songs of the file: those that start at the same time, then the rest in order.
    private func recognize(_ tracks: inout [Track], sound: [UInt8]) {
        // Another recording in the place of a removed one is a new song.
        let known: [KnownSong] = file.known.filter {
            $0.id != nil || $0.file.reading == .bytes || $0.file.sha256 == sound
        }
        let starts: [Double] = tracks.map { $0.span?.start ?? 0 }
        var others: ArraySlice<KnownSong> = known.filter { !starts.contains($0.start) }.sorted { $0.start < $1.start }[
            ...]
        let whollyRemoved: KnownSong? = known.allSatisfy { $0.id == nil } ? known.first : nil
        for (index, start) in starts.enumerated() {
            let same: KnownSong? = known.first { $0.start == start }
            guard let song = same ?? others.popFirst() ?? whollyRemoved, !file.takesBack(song) else { continue }
            switch song.state {
            case .removed(let depth):
                tracks[index].removalDepth = depth
                tracks[index].needsHearing = false
            case .stored(let id, _):
                let isSameSound: Bool =
                    song.file.reading == .bytes ? !file.differs(from: song) : song.file.sha256 == sound
                let isSamePart: Bool = isSameSound && song.place.span == tracks[index].span
                tracks[index].id = id
                tracks[index].needsHearing = !isSamePart || song.isHeardByOlderMethod || file.mustBeHeard
            }
        }
    }

    // How they sound.

    /// Decodes the file once, and hears the tracks that need it one after the other.
    private func hear(_ music: Music, into findings: inout Findings) throws {
        let sound: StereoSound = try music.sound(sampleRate: SongListener.sampleRate)
        let samplesPerSecond = Double(2 * SongListener.sampleRate)
        var block: [Float] = []
        var position: Int = 0
        /// Hands on the samples up to a time, or up to the end.
        func read(upTo seconds: Double?, _ take: ([Float]) -> Void) throws {
            let end: Int = seconds.map { Int(min($0, Limits.songSeconds) * samplesPerSecond / 2) * 2 } ?? .max
            while position < end {
                if block.isEmpty {
                    guard let next = try sound.read() else { return }
                    guard sound.duration <= Limits.songSeconds else { throw Limits.songTooLong }
                    block = next
                }
                let count: Int = min(block.count, end - position)
                take(count == block.count ? block : Array(block[..<count]))
                block = Array(block[count...])
                position += count
            }
        }
        for (index, track) in findings.tracks.enumerated() where track.needsHearing {
            try read(upTo: track.span?.start ?? 0) { _ in }
            let first: Int = position
            var listener = SongListener()
            try read(upTo: track.span?.stop) { listener.hear($0) }
            guard position > first else { continue }
            let (map, fingerprint): (SongMap, [UInt8]) = listener.finish()
            findings.tracks[index].sound = SongSound(
                duration: Double(position - first) / samplesPerSecond,
                map: Analysis(method: SongMethod.hearing, data: map.encoded), indexes: map.storedIndexes,
                fingerprint: fingerprint)
        }
        // Only the end tells whether the decoder gave all that there is.
        try read(upTo: nil) { _ in }
        let lost: Int = findings.tracks.count { $0.needsHearing && $0.sound == nil }
        findings.tracks.removeAll { $0.needsHearing && $0.sound == nil }
        let shortfall: String? = lost == 0 ? nil : "it ends before \(lost.counting("track")) of its cue sheet"
        findings.warnings += [sound.warning, shortfall].compactMap {
            $0.map { PassedOver(path: file.path, reason: $0) }
        }
    }
}

extension KnownSong {
    var isHeardByOlderMethod: Bool {
        if case .stored(_, let method) = state { method != SongMethod.hearing } else { false }
    }

    fileprivate var start: Double { place.span?.start ?? 0 }
}

extension SongMap {
    var storedIndexes: [SongGrain: Analysis] { indexes.mapValues { Analysis(method: SongMethod.indexing, data: $0) } }
}
