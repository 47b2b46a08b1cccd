/// Tells titles that name a song from those that do not.
package enum TuneTitle {
    /// Whether `title` says only what kind of tune it is, or that its name is unknown: "Reel", "Jig no. 3",
    /// "Waltz in G", "Gan Ainm", "Untitled". Two tunes that share such a title are not one song.
    package static func isGeneric(_ title: String) -> Bool {
        let words: [String] = title.words
        // A number alone is a catalogue's, unless it is a year such as "1812".
        guard !words.isEmpty else { return title.count(where: \.isNumber) != 4 }
        // "Song" is no kind of tune, so a number makes it a name, as in "Song 2".
        if words == ["song"] && title.contains(where: \.isNumber) { return false }
        return isPlaceholder(title) || consists(words, of: [TitleWords.kinds, TitleWords.nameless])
    }

    /// Whether `title` is a hash or a number in a collection: "21521", "0400BRWN", "9f86d081884c7d65".
    package static func isCode(_ title: String) -> Bool {
        let text: [UInt8] = Array(title.utf8)
        let digits: Int = text.count(where: \.isDigit)
        // Four digits alone are a year, such as "1812".
        guard digits >= 4, text.count > 4, !text.contains(where: \.isBlank) else { return false }
        return 2 * digits >= text.count || title.allSatisfy { $0.isHexDigit || $0 == "-" }
    }

    /// Whether `title` is none of what sequencers and collections put in a title's place.
    package static func couldNameSong(_ title: String) -> Bool {
        ![isPlaceholder, isPartName, isRemark, isCode].contains { $0(title) }
    }

    /// Whether `title` is what a program writes when nobody gave one: "untitled", "Track 1", "New Song".
    static func isPlaceholder(_ title: String) -> Bool {
        let words: [String] = title.words
        guard !words.isEmpty else { return !title.contains { !$0.isPunctuation && !$0.isWhitespace } }
        return TitleWords.placeholders.contains(words.joined(separator: " "))
    }

    /// Whether `name` labels a part of an arrangement: "Piano", "Acoustic Guitar 2", "Tempo Track".
    static func isPartName(_ name: String) -> Bool {
        // The instrument is the music box, but neither word is one.
        var words: [String] = name.words
        if words.starts(with: ["music", "box"]) { words.replaceSubrange(..<2, with: ["musicbox"]) }
        return words.isEmpty ? name.count < 3 : consists(words, of: [TitleWords.parts], with: TitleWords.partQualifiers)
    }

    /// Whether `name` is a credit, a web address or a file's name, which sequencers put where the title belongs.
    static func isRemark(_ name: String) -> Bool {
        let text: String = name.lowercased()
        return TitleWords.remarkOpenings.contains(where: text.hasPrefix)
            || TitleWords.fileEndings.contains(where: text.hasSuffix)
    }

    /// Whether `words` has one from `vocabularies`, and otherwise only qualifiers.
    private static func consists(
        _ words: [String], of vocabularies: [Set<String>], with qualifiers: Set<String> = TitleWords.kindQualifiers
    ) -> Bool {
        let rest: [String] = words.filter { word in !vocabularies.contains { $0.contains(word) } }
        return rest.count < words.count && rest.allSatisfy(qualifiers.contains)
    }

    /// Titles of more bytes are refused unread. No real character takes 32, even with accents or as an escape.
    static let byteLimit: Int = 32 * NotationLimit.titleLength.maximum

    /// A title as one line of text.
    static func checked(_ utf8: ArraySlice<UInt8>, resolving: (String) -> String = { $0 }) throws(NotationError)
        -> String
    {
        guard utf8.count <= byteLimit else { throw .overLimit(.titleLength) }
        let title: String = resolving(utf8.string).singleSpaced
        let limit: Int = NotationLimit.titleLength.maximum
        guard title.utf8.count <= limit || title.count <= limit else { throw .overLimit(.titleLength) }
        return title
    }

    /// The title that a file's name gives. Downloads often have their ending twice, and an archive's names any length.
    static func fromFileName(_ stem: String) -> String {
        let ending: String = TitleWords.fileEndings.first(where: stem.lowercased().hasSuffix) ?? ""
        var title: Substring = stem.dropLast(ending.count).prefix(NotationLimit.titleLength.maximum)
        while title.last?.isWhitespace == true { title.removeLast() }
        return title.isEmpty ? "untitled" : String(title)
    }
}

/// The vocabulary of titles that name no song, in lower case.
enum TitleWords {
    /// Whole titles, without their numbers and punctuation.
    static let placeholders: Set<String> = [
        "untitled", "untitled score", "untitled song", "untitled tune", "untitled project", "untitled track",
        "untitled sequence", "unnamed", "unknown", "unknown title", "no title", "notitle", "no name", "noname",
        "none", "null", "n a", "title", "tune title", "song title", "default", "new song", "new tune", "new score",
        "new project", "my song", "track", "sequence", "seq", "midi", "midi file", "midi export", "score",
        "sans titre", "ohne titel", "unbenannt", "sin título", "sin titulo", "senza titolo", "sem título",
        "naamloos", "namnlös", "без названия", "无标题", "無標題", "未命名", "無題", "名称未設定", "제목 없음",
        "music fragment", "winjammer demo", "soft karaoke", "generated by noteworthy composer",
    ]

    /// How credits and addresses start.
    static let remarkOpenings: [String] = [
        "copyright", "©", "(c)", "http", "www.", "sequenced by", "arranged by", "transcribed by", "made by",
        "created by", "composed by", "midi by", "generated by",
    ]
    static let fileEndings: [String] = [".mid", ".midi", ".kar", ".mxl", ".xml", ".musicxml", ".mscz"]

    /// Ways to say that a tune's name is lost.
    static let nameless: Set<String> = Set(
        wordsOf: "untitled unnamed unknown unidentified nameless anon anonymous ainm anim trad traditional")

    /// Dances, forms and tempos.
    static let kinds: Set<String> = Set(
        wordsOf: """
            reel reels jig jigs slipjig hornpipe hornpipes polka polkas waltz waltzes valse vals wals walzer march
            marche marsch air aire slide strathspey mazurka schottische scottish schottis barndance fling highland
            quickstep galop quadrille polska halling bourrée bourree gavotte gigue minuet menuet menuett minuetto
            sarabande allemande courante branle ländler tango rag dance danse tanz contredanse lament lullaby
            planxty hymn carol ballad ballade song lied chanson tune melody theme piece prelude etude étude study
            exercise sonata sonatina rondo adagio andante andantino allegro allegretto moderato largo presto
            """)

    /// Words that leave a kind of tune generic: "A Slow Air", "Minuet in G major", "Gan Ainm".
    static let kindQualifiers: Set<String> = Set(
        wordsOf: """
            a an the no nr num number op in b c d e f g bb eb ab am bm dm em gm flat sharp major minor i ii iii iv v
            vi vii viii ix x st nd rd th slip double single hop slow set barn country old irish english welsh
            french swedish folk gan name title
            """)

    /// Instruments, voices, and the names that sequencers give to tracks.
    static let parts: Set<String> = Set(
        wordsOf: """
            track trk spur piste pista traccia channel chan ch staff stave part instrument inst midi tempo conductor
            control master meta system setup marker markers words lyrics melody melodie melodia vocal vocals voice
            vox lead solo soprano alto tenor baritone bass choir chords accompaniment harmony hand rh lh treble
            piano pianoforte klavier keyboard keys harpsichord clavinet celesta glockenspiel vibraphone marimba
            xylophone organ accordion harmonica guitar gtr guitarra gitarre banjo mandolin ukulele violin violino
            fiddle viola cello violoncello contrabass strings harp timpani trumpet trombone tuba horn brass sax
            saxophone oboe bassoon clarinet piccolo flute recorder whistle ocarina synth pad drum drums percussion
            clav clavichord rhodes wurlitzer epiano dulcimer bells chimes bandoneon concertina melodica bagpipe bagpipes
            sitar koto shamisen kalimba shanai shakuhachi lute lyre bouzouki cornet flugelhorn euphonium
            pizzicato orchestra voices synthesizer sine square sawtooth triangle pluck scifi fx sfx kit drumkit drumset
            snare kick cymbal cymbals tom toms conga congas bongo bongos taiko agogo woodblock sampler vibes musicbox
            ピアノ 钢琴 鋼琴 主旋律 メロディ
            """)

    static let partQualifiers: Set<String> = Set(
        wordsOf: """
            acoustic electric grand bright upright nylon steel jazz clean muted distortion overdriven fretless
            finger pick slap church reed rock french english pan tin string ensemble section aahs oohs left right
            upper lower main major new no out and in for a b c d e f bb eb i ii iii iv l r st nd rd th gm general
            elec el dist dis ac classic classical sustain sustained bit smooth ragtime honky tonk tubular drawbar
            percussive picked fingered overdrive harmonics tremolo orchestral hit saw wave warm poly mono soft hard
            synthesized standard concert studio vintage modern digital fm power room jazzy dark light slow fast
            staccato legato mute high low backing back rhythm second copy sampled stage region
            steinway yamaha roland korg kawai bosendorfer bösendorfer fazioli hammond fender gibson moog
            """)
}
