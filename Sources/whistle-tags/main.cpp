// Prints what TagLib or libcue reads in standard input. It is a program of its own, so that no other command waits for
// those libraries to load, and a file that crashes one costs only itself.
//
// Usage: whistle-tags any|mpeg|cue < FILE
//
// Each record ends in a zero byte. "+" begins a group: a tag, or a cue sheet's disc or track. The others are a letter
// and NAME=VALUE. After "L" the value is the bytes of a tag that claims Latin-1. There is no group if the file is of a
// kind that cannot be read.
#include <cstdio>

#ifdef TAGS

#include <libcue.h>
#include <taglib/aifffile.h>
#include <taglib/apetag.h>
#include <taglib/fileref.h>
#include <taglib/id3v1tag.h>
#include <taglib/id3v2tag.h>
#include <taglib/infotag.h>
#include <taglib/mpegfile.h>
#include <taglib/synchronizedlyricsframe.h>
#include <taglib/tfilestream.h>
#include <taglib/tpropertymap.h>
#include <taglib/wavfile.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <string>

using namespace TagLib;

namespace {

// Text whose charset only the caller knows passes through TagLib with its high bytes moved to a private-use page.
constexpr wchar_t latin1Page = 0xF700, unnamedPage = 0xF600;

template <class Handler, wchar_t page> struct ByteKeeper : Handler {
    String parse(const ByteVector &data) const override {
        std::wstring text;
        for (unsigned char byte : data) {
            if (byte == 0) break;
            text += byte < 0x80 ? byte : page + byte;
        }
        return text;
    }
};

// TagLib looks only a little way for the first frame of an MP3, unless the name says that there is one.
struct MPEGStream : FileStream {
    using FileStream::FileStream;
    FileName name() const override { return "sound.mp3"; }
};

void beginGroup() { std::fwrite("+", 1, 2, stdout); }

void print(const char *name, const char *value, char letter = 'U') {
    if (value && *value) std::printf("%c%s=%s%c", letter, name, value, 0);
}

void printText(const String &name, const String &value) {
    for (wchar_t page : {latin1Page, unnamedPage}) {
        auto isKept = [page](wchar_t unit) { return unit >= page + 0x80 && unit <= page + 0xFF; };
        if (std::none_of(value.begin(), value.end(), isKept)) continue;
        std::string bytes(value.begin(), value.end());
        return print(name.toCString(), bytes.c_str(), page == latin1Page ? 'L' : 'U');
    }
    print(name.toCString(), value.toCString(true));
}

void printGroup(const PropertyMap &properties) {
    static const StringList wanted = String(
        "TITLE,ARTIST,ALBUMARTIST,ALBUM ARTIST,ALBUM,DATE,YEAR,GENRE,LYRICS,UNSYNCEDLYRICS,CUESHEET").split(",");
    beginGroup();
    for (const auto &[key, values] : properties) {
        // Lyrics with a description are LYRICS:DESCRIPTION.
        const String name = key.substr(0, key.find(":"));
        if (!wanted.contains(name)) continue;
        for (const String &value : values) printText(name, value);
    }
}

// As the lines of an LRC file. Where some entries start with a line break, the others are syllables of those lines.
String timedLyrics(const ID3v2::SynchronizedLyricsFrame &frame) {
    auto startsLine = [](const auto &entry) { return entry.text.startsWith("\n") || entry.text.startsWith("\r"); };
    const auto entries = frame.synchedText();
    const bool hasSyllables = std::any_of(entries.begin(), entries.end(), startsLine);
    const bool hasTimes = frame.timestampFormat() == ID3v2::SynchronizedLyricsFrame::AbsoluteMilliseconds;
    String lines;
    for (const auto &entry : entries) {
        if (hasSyllables && !startsLine(entry) && !lines.isEmpty()) {
            lines += entry.text;
            continue;
        }
        char time[32];
        std::snprintf(time, sizeof time, "\n[%u:%02u.%03u]", entry.time / 60000, entry.time / 1000 % 60, entry.time % 1000);
        lines += String(hasTimes ? time : "\n") + entry.text.substr(startsLine(entry));
    }
    return lines;
}

void printTags(IOStream &stream) {
    static const ByteKeeper<ID3v1::StringHandler, latin1Page> id3v1Text;
    static const ByteKeeper<ID3v2::Latin1StringHandler, latin1Page> id3v2Text;
    static const ByteKeeper<RIFF::Info::StringHandler, unnamedPage> infoText;
    ID3v1::Tag::setStringHandler(&id3v1Text);
    ID3v2::Tag::setLatin1StringHandler(&id3v2Text);
    RIFF::Info::Tag::setStringHandler(&infoText);

    const FileRef reference(&stream, false);
    if (reference.isNull()) return;
    File *file = reference.file();
    auto *mpeg = dynamic_cast<MPEG::File *>(file);
    auto *wav = dynamic_cast<RIFF::WAV::File *>(file);
    auto *aiff = dynamic_cast<RIFF::AIFF::File *>(file);

    printGroup(file->properties());
    if (ID3v2::Tag *id3v2 = mpeg ? mpeg->ID3v2Tag() : wav ? wav->ID3v2Tag() : aiff ? aiff->tag() : nullptr) {
        printGroup(id3v2->properties());
        for (ID3v2::Frame *frame : id3v2->frameList("SYLT")) {
            auto *lyrics = dynamic_cast<ID3v2::SynchronizedLyricsFrame *>(frame);
            if (lyrics) printText("LYRICS", timedLyrics(*lyrics));
        }
    }
    // A file's properties are those of one tag. The others may have what that one lacks.
    if (mpeg && mpeg->APETag()) printGroup(mpeg->APETag()->properties());
    if (mpeg && mpeg->ID3v1Tag()) printGroup(mpeg->ID3v1Tag()->properties());
    if (wav && wav->InfoTag()) printGroup(wav->InfoTag()->properties());
    if (file->tag()) printGroup(file->tag()->Tag::properties());
}

void printCueGroup(const Cdtext *text, Rem *remarks) {
    beginGroup();
    print("TITLE", cdtext_get(PTI_TITLE, text));
    print("ARTIST", cdtext_get(PTI_PERFORMER, text));
    print("GENRE", cdtext_get(PTI_GENRE, text));
    print("DATE", rem_get(REM_DATE, remarks));
}

void printCueSheet() {
    constexpr double framesPerSecond = 75;
    const Cd *disc = cue_parse_file(stdin);
    if (!disc) return;
    printCueGroup(cd_get_cdtext(disc), cd_get_rem(disc));
    for (int number = 1; number <= cd_get_ntrack(disc); number++) {
        const Track *track = cd_get_track(disc, number);
        const long start = track_get_index(track, 1) >= 0 ? track_get_index(track, 1) : track_get_index(track, 0);
        if (track_get_mode(track) != MODE_AUDIO || start < 0) continue;
        printCueGroup(track_get_cdtext(track), track_get_rem(track));
        print("FILE", track_get_filename(track));
        print("START", std::to_string(start / framesPerSecond).c_str());
    }
}

}  // namespace

int main(int count, char **arguments) {
    const std::string kind = count == 2 ? arguments[1] : "";
    if (kind == "cue") {
        printCueSheet();
    } else if (kind == "any" || kind == "mpeg") {
        FileStream any("/dev/stdin", true);
        MPEGStream mpeg("/dev/stdin", true);
        errno = any.isOpen() && mpeg.isOpen() ? 0 : errno;
        if (errno == 0) printTags(kind == "mpeg" ? mpeg : any);
        // TagLib takes a failed read for the end of the file. It also seeks to before the start of a short one.
        if (errno != 0 && errno != EINVAL && errno != ENOTTY) {
            std::fprintf(stderr, "%s\n", std::strerror(errno));
            return 1;
        }
    } else {
        std::fputs("whistle-tags is run by `whistle songs add`.\n", stderr);
        return 2;
    }
    return std::fflush(stdout) != 0;
}

#else

int main() {
    std::fputs("whistle-tags needs a build with the package trait Tags.\n", stderr);
    return 2;
}

#endif
