import WhistleAudio
import WhistleModel
import WhistleSystem

extension SongNames {
    /// What the tags say, the first group before the others. The path fills in for them where they have no title, or the
    /// same one.
    init(_ groups: [Tags.Group], orElse named: SongNames, decoder: inout TagDecoder) {
        func name(_ keys: String...) -> String? {
            for values in keys.flatMap({ key in groups.compactMap { $0[key] } }) {
                let names: [String] = values.compactMap { Self.checked(decoder.text($0)) }.filter { !$0.isPlaceholder }
                if !names.isEmpty { return Self.checked(names.withoutRepeats.joined(separator: "; ")) }
            }
            return nil
        }
        let tagged: String? = name("TITLE")
        self.init(
            title: tagged ?? named.title, artist: name("ARTIST", "ALBUMARTIST", "ALBUM ARTIST", "ALBUM_ARTIST"),
            album: name("ALBUM"), genre: name("GENRE"))
        let dates: [Tags.Value] = groups.flatMap { ($0["DATE"] ?? []) + ($0["YEAR"] ?? []) }
        year = dates.lazy.compactMap { Self.year(inDate: String(decoding: $0.bytes, as: UTF8.self)) }.first
        if let tagged, tagged.withoutDownloadMarks != tagged {
            // A download's tags hold the name of the video and that of its channel.
            let video = SongNames(parts: tagged.withoutDownloadMarks.dashedParts)
            title = video.title
            artist = video.artist ?? artist
        }
        if let channel = artist, channel.hasSuffix(" - Topic") { artist = String(channel.dropLast(" - Topic".count)) }
        guard title.foldedLetters == named.title.foldedLetters else { return }
        artist = artist ?? named.artist
        album = album ?? named.album
        year = year ?? named.year
    }

    /// Reads `Title`, `Artist - Title` or `Artist - Album - Title`, with or without a track's number, and the folders
    /// `Artist/Album` or `Artist - Album`. The added folder and those above it are not taken for an artist or an album.
    init(path: FilePath, in folder: MusicFolder) {
        var folders: [String] = path.parent.lineage.prefix(folder.top.map { path.parent.depth - $0.depth } ?? 0).map {
            $0.name.description
        }
        if folders.first?.isDisc == true { folders.removeFirst() }
        let stem: String = path.stem.withoutDownloadMarks
        let plain: String = Self.withoutTrackNumber(stem) { number in
            let others: [Substring] = folder.entries.filter { $0 != path && Music.isNamedLikeMusic($0) }.map {
                $0.stem.prefix(while: \.isNumber)
            }
            let isAlbum: Bool =
                others.contains { $0.count == 2 && $0.first == "0" } || folders.count > 1 && others.isEmpty
            return others.contains { Int($0) == number - 1 || Int($0) == number + 1 }
                || isAlbum && (10...20).contains(number)
        }
        self.init(parts: plain.dashedParts.map { Self.withoutTrackNumber($0) { _ in false } })

        let isTrack: Bool = plain != stem
        let isAddedFolder: Bool = folders.isEmpty && folder.top != nil
        let nearest: String? = folders.first ?? (isAddedFolder ? path.parent.name.description : nil)
        guard let nearest else { return }
        let (albumName, albumYear): (String, Int?) = nearest.withoutYear
        let parts: [String] = albumName.dashedParts
        let above: String? = folders.dropFirst().first.flatMap { $0.isShelf ? nil : Self.checked($0) }
        let hasBothNames: Bool = parts.count > 1 && (above == nil || above?.folded == parts[0].folded)
        let isAlbum: Bool = isAddedFolder ? isTrack && hasBothNames : isTrack || above != nil
        guard isAlbum else { return }
        artist = artist ?? (hasBothNames ? parts[0] : above).flatMap { $0.isPlaceholder ? nil : $0 }
        let rest: (name: String, year: Int?) = parts.dropFirst(hasBothNames ? 1 : 0).joined(separator: " - ")
            .withoutYear
        if !rest.name.isPlaceholder, !rest.name.isShelf { album = album ?? Self.checked(rest.name) }
        year = albumYear ?? rest.year
    }

    private init(parts: [String]) {
        let names: [String] = parts.dropLast().filter { !($0.isDigits && $0.count <= 2) }.compactMap(Self.checked)
        self.init(
            title: parts.last.flatMap(Self.checked) ?? "Untitled", artist: names.first, album: names.dropFirst().first)
    }

    /// From `1984`, `1984-06-25`, `19840625` or `25.06.1984`.
    private static func year(inDate date: String) -> Int? {
        date.split { !$0.isNumber }.first { $0.count == 4 || $0.count == 8 }.flatMap { year($0.prefix(4)) }
    }

    /// Drops the `07 `, `7. `, `7) `, `07_`, `7 - ` or `1-07 ` before a title. A bare `12 ` may be the title's own.
    private static func withoutTrackNumber(_ name: String, isTrack: (Int) -> Bool) -> String {
        let shape = String(name.prefix(5).map { $0.isNumber ? "0" : $0 })
        let hasDisc: Bool = ["0-00 ", "0-00.", "0-00_", "0.00 "].contains(shape)
        let digits: Substring = name.dropFirst(hasDisc ? 2 : 0).prefix(while: \.isNumber)
        let gap: Substring = name[digits.endIndex...].prefix(while: " .-_)".contains)
        guard let number = Int(digits), digits.count <= 3, !gap.isEmpty, gap.endIndex < name.endIndex else {
            return name
        }
        let isMarked: Bool =
            digits.count <= 2 && (digits.first == "0" || [". ", ") ", " - "].contains(where: gap.hasPrefix))
        guard hasDisc || isMarked || isTrack(number) else { return name }
        // The dots of "01 ...Baby One More Time" are the title's.
        let rest = String(name[(gap.lastIndex(of: " ").map(name.index(after:)) ?? gap.endIndex)...])
        return rest.contains(" ") ? rest : rest.replacing("_", with: " ")
    }

    private static func checked(_ text: String) -> String? {
        let name = String(scalars: text.trimmed.unicodeScalars.prefix(longest)).trimmed
        return name.isEmpty ? nil : name
    }
}

/// What programs write where they know no name, and what sites add to one. All of it is folded.
private enum Vocabulary {
    /// With a number, one of these is no title.
    static let tracks: Set<String> = phrases(
        """
        track, audio track, audiotrack, cd track, cd audio track, trk, title, piste, piste audio, plage, titre, titel, \
        spur, pista, pista de audio, título, traccia, traccia audio, brano, faixa, faixa de áudio, nummer, spår, spor, \
        raita, kappale, ścieżka, utwór, stopa, skladba, sáv, szám, zeneszám, parça, pistă, piesa, pjesma, zapis, trek, \
        bản nhạc, дорожка, аудиодорожка, трек, доріжка, песен, запис, κομμάτι, ίχνος, רצועה, مسار, المسار, مقطع, ट्रैक, \
        แทร็ก, แทร็ค, トラック, 曲目, 音轨, 音軌, 轨道, 트랙
        """)
    static let nameless: Set<String> = phrases(
        """
        untitled, no title, sans titre, ohne titel, sin título, senza titolo, sem título, без названия, 无标题, 無題, \
        no artist, artist, album, title, genre, various artists, various, va, 未知艺术家, 未知藝術家, 未知的演出者, 未知歌手, \
        未知唱片集, 未知专辑, 未知的專輯, 未知标题, 未知流派, 未知, 不明, 不明なアーティスト, 不明なアルバム, アーティスト情報なし, \
        アルバム情報なし, 알 수 없는 음악가, 알 수 없는 아티스트, 알 수 없는 앨범
        """)
    /// Alone or with one of `things`, these say that a name is not known.
    static let unknown: Set<String> = phrases(
        """
        unknown, inconnu, inconnue, unbekannt, unbekannter, unbekanntes, desconocido, desconocida, desconhecido, \
        sconosciuto, onbekend, onbekende, okänd, okänt, ukjent, ukendt, tuntematon, nieznany, неизвестен, неизвестный
        """)
    static let things: Set<String> = phrases(
        """
        artist, album, title, track, genre, disc, artiste, interprète, titre, interpret, künstler, titel, artista, \
        intérprete, artiest, kunstner, esittäjä, albumi, wykonawca, исполнитель, альбом
        """)
    /// Folders that hold music, and are named after none.
    static let shelves: Set<String> = phrases(
        """
        music, my music, musik, musique, música, музыка, 音乐, itunes, itunes media, itunes music, download, downloads, \
        mp3, flac, lossless, albums, singles, songs, compilations, soundtracks, misc, other, new, old, unsorted
        """)
    static let discs: Set<String> = phrases("cd, disc, disk, disque, disco, диск")
    /// One of these in brackets, with only more of them or of `videoQualifiers`, is about a video and not about a song.
    static let video: Set<String> = phrases(
        """
        official, officiel, officielle, oficial, ufficiale, offiziell, offizielles, video, videoclip, musikvideo, clip, \
        audio, lyric, lyrics, letra, paroles, visualizer, visualiser, mv, hd, hq, k, p, kbps, kbit
        """)
    static let videoQualifiers: Set<String> = phrases(
        "music, musical, with, con, full, remaster, remastered, aac, opus, fps")

    private static func phrases(_ list: String) -> Set<String> {
        Set(list.split(separator: ",").map { String($0).words.joined(separator: " ") })
    }
}

extension String {
    /// Its runs of letters, folded.
    fileprivate var words: [String] { folded.split { !$0.isLetter }.map(String.init) }

    fileprivate var dashedParts: [String] {
        let spaced: String = contains("_-_") ? replacing("_", with: " ") : self
        return spaced.replacing(" – ", with: " - ").replacing(" — ", with: " - ").split(separator: " - ")
            .map { String($0).trimmed }.filter { !$0.isEmpty }
    }

    /// Whether this is "Piste 03", "Unknown Album (1/2/2006)", or the "????" of a tag that could not hold a name.
    fileprivate var isPlaceholder: Bool {
        let words: [String] = words
        guard !words.isEmpty else { return count > 1 && contains("?") && allSatisfy { "? ".contains($0) } }
        let phrase: String = words.joined(separator: " ")
        let isNumbered: Bool = contains(where: \.isNumber) && Vocabulary.tracks.contains(phrase)
        let isUnknown: Bool =
            words.contains(where: Vocabulary.unknown.contains)
            && words.allSatisfy {
                Vocabulary.unknown.contains($0) || Vocabulary.things.contains($0) || ["am", "pm"].contains($0)
            }
        return isNumbered || isUnknown || Vocabulary.nameless.contains(phrase)
    }

    fileprivate var isDisc: Bool { contains(where: \.isNumber) && Vocabulary.discs.contains(words.joined()) }

    fileprivate var isShelf: Bool { count == 1 || Vocabulary.shelves.contains(words.joined(separator: " ")) }

    /// An album's folder, less the year of `1984 - Name`, `[1984] Name` or `Name (1984)`.
    fileprivate var withoutYear: (name: String, year: Int?) {
        let shape = String(map { $0.isNumber ? "0" : $0 })
        if let start = ["0000 - ", "0000. ", "[0000] - ", "(0000) - ", "[0000] ", "(0000) "].first(
            where: shape.hasPrefix)
        {
            return (String(dropFirst(start.count)), SongNames.year(prefix(start.count).filter(\.isNumber)))
        }
        guard [" (0000)", " [0000]"].contains(where: shape.hasSuffix) else { return (self, nil) }
        return (String(dropLast(7)), SongNames.year(suffix(7).filter(\.isNumber)))
    }

    /// This name without brackets such as "(Official Video)", "[HD]" and "[a1B2c3D4e5F]".
    fileprivate var withoutDownloadMarks: String {
        let closers: [Character: Character] = ["(": ")", "[": "]", "【": "】", "（": "）"]
        var kept: String = ""
        var rest: Substring = self[...]
        while let next = rest.popFirst() {
            guard let close = closers[next].flatMap(rest.firstIndex(of:)), case let inside = String(rest[..<close]),
                inside.isAboutVideo || next == "[" && inside.isDownloadID
            else {
                kept.append(next)
                continue
            }
            kept = kept.trimmed
            rest = rest[close...].dropFirst()
            // youtube-dl joined the id with a dash.
            if rest.first == "-", String(rest.dropFirst()).isDownloadID { rest = "" }
        }
        return kept.trimmed.isEmpty ? self : kept.trimmed
    }

    private var isAboutVideo: Bool {
        let words: [String] = words
        return words.contains(where: Vocabulary.video.contains) && count > 1
            && words.allSatisfy { Vocabulary.video.contains($0) || Vocabulary.videoQualifiers.contains($0) }
    }

    /// Whether this is a long run of letters and digits that is no word.
    private var isDownloadID: Bool {
        let isOneRun: Bool = count >= 8 && allSatisfy { $0.isASCIILetterOrDigit || $0 == "-" || $0 == "_" }
        let isMixed: Bool = contains(where: \.isLowercase) && dropFirst().count(where: \.isUppercase) > 1
        return isOneRun && (isDigits || isMixed || count == 11 && contains(where: \.isNumber))
    }
}
