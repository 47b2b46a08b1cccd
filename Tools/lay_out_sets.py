"""Lays out the public data that the weights are fitted on, as folders for whistle-evaluate. See docs/evaluation.md."""

import argparse
import csv
import hashlib
import random
import re
import subprocess
import tarfile
import wave
import zipfile
from collections import defaultdict
from pathlib import Path

Row = dict[str, str]

# Other names under which large collections hold some of the hummed songs.
ALSO_KNOWN_AS: dict[str, str] = {
    "song-14": "twinkle|abc song|alphabet|vous dirai|morgen kommt|baa baa",
    "song-17": "old ma?c.?donald",
    "song-20": "happy.?birthday",
    "song-22": "fr.re.?jacq|brother john|are you sleeping|vader jacob|bruder jakob",
    "song-29": "jasmine|mo.?li.?hua",
    "song-30": "london.?bridge",
    "song-34": "home,? sweet home",
    "song-36": "oh?[,!]* su[sz]ann?a",
    "song-39": "augustin|more we get",
    "song-41": "this old man|barney",
    "song-47": "polly wolly",
}
# Two children's songs are also among the folk tunes (model-labelled).
FOLK_TWINS: dict[str, str] = {"song-14": "song-14|folk-1594", "song-39": "song-39|folk-0173"}
# The collection's titles for the songs of the pop hums, so that each song is in one fold.
POP_SONGS: dict[str, str] = {
    "enjoysilen": "enjoy-the-silence",
    "inthemood": "in-the-mood",
    "wishyouw": "wish-you-were-here",
}


def read(table: Path) -> list[Row]:
    with table.open(newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [row | {"file": str(table.parent / row["file"])} for row in rows]


def write(folder: Path, **tables: list[Row]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        columns = list(rows[0])
        lines = [columns, *([row[column] for column in columns] for row in rows)]
        (folder / f"{name.replace('_', '-')}.tsv").write_text("".join("\t".join(line) + "\n" for line in lines))


def books(*paths: Path) -> list[Row]:
    return [{"file": str(path)} for path in paths]


def used(rows: list[Row], use: str) -> list[Row]:
    return [row | {"use": use} for row in rows]


def takes(rows: list[Row], first: int, count: int) -> list[Row]:
    """Some of each song's rows."""
    titles = sorted({row["title"] for row in rows})
    return [row for title in titles for row in [row for row in rows if row["title"] == title][first : first + count]]


def without_opening(row: Row, folder: Path) -> Row:
    """A hum less its first three seconds."""
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / Path(row["file"]).name
    with wave.open(row["file"]) as whole, wave.open(str(file), "wb") as cut:
        cut.setparams(whole.getparams())
        whole.setpos(3 * whole.getframerate())
        cut.writeframes(whole.readframes(whole.getnframes()))
    return row | {"file": str(file)}


def long_memos(hums: list[Row], solved: list[Row], folder: Path) -> list[Row]:
    """Memos of six minutes. Each holds its song five minutes in, amid hums of songs that are not asked for."""
    folder.mkdir(parents=True, exist_ok=True)
    rng, memos = random.Random(1), []
    filling = [row for row in hums if int(row["title"][-2:]) % 4 == 0]
    for row in (row for row in takes(solved, 0, 1) if int(row["title"][-2:]) % 4):
        memos.append({"file": str(folder / f"{row['title']}.wav"), "title": row["title"]})
        with wave.open(memos[-1]["file"], "wb") as memo:
            for number, part in enumerate([*rng.sample(filling, 37), row, *rng.sample(filling, 7)]):
                with wave.open(part["file"]) as sound:
                    if number == 0:
                        memo.setparams(sound.getparams())
                    memo.writeframes(sound.readframes(sound.getnframes()))
    return memos


def rendered(arrangement: Path, font: Path, folder: Path) -> Row:
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / f"{arrangement.stem}.wav"
    subprocess.run(["fluidsynth", "-niq", "-r", "24000", "-F", file, font, arrangement], check=True)
    return {"file": str(file), "title": arrangement.stem}


def lay_out_tunes(data: Path, font: Path, out: Path) -> None:
    sung, other = data / "humming/tunes/sung", data / "humming/tunes/other"
    hums, solved = read(data / "humming/hums.tsv"), read(data / "humming/solved.tsv")
    middles = [without_opening(row, out / ".middles") for row in hums]
    whistles = read(data / "humming/whistles.tsv")
    write(
        out / "tunes",
        tunebooks=books(sung, other),
        hums=hums,
        middles=middles,
        whistles=whistles,
        hints=used(hums[::3], "hint"),
    )
    write(out / "tunes-absent", tunebooks=books(other), hums=hums)
    write(out / "few-tunes", tunebooks=books(sung), hums=hums[::2], middles=middles[1::2])
    write(
        out / "solved-1",
        tunebooks=books(other),
        solved=takes(solved, 0, 1),
        hums=hums,
        similar=used(hums[::2], "similar"),
    )
    write(
        out / "solved-3",
        tunebooks=books(other),
        solved=takes(solved, 0, 3),
        hums=hums,
        similar=used(hums[1::2], "similar"),
    )
    # All the hums begin where their song does, as few do in life. These solved ones hold only a query's later part.
    late = [without_opening(row, out / "solved-late") for row in takes(solved, 0, 2)]
    write(out / "solved-late", tunebooks=books(other), solved=late, hums=hums[::2])
    write(out / "few-solved", solved=takes(solved, 1, 1)[::6], hums=hums[::2], similar=used(hums[1::2], "similar"))
    memos = long_memos(hums, solved, out / "long-memos")
    sought = [row for row in hums if int(row["title"][-2:]) % 4]
    write(out / "long-memos", solved=memos, similar=used(sought, "similar"))
    write(out / "pile", solved=hums, similar=used(solved[::2], "similar"), neighbours=used(solved[1::2], "neighbours"))
    odd = [row for row in takes(solved, 0, 3) if int(row["title"][-2:]) % 2]
    write(
        out / "mixed",
        tunebooks=books(sung, other),
        solved=odd,
        hums=[row for row in hums if int(row["title"][-2:]) % 2 == 0],
    )

    pop = []
    for row in read(data / "pop/hums.tsv"):
        song = Path(row["file"]).stem[:-3]
        pop.append({"file": row["file"], "title": POP_SONGS.get(song, song), "pattern": row["title"]})
    sung_pop = [row for row in pop if row["title"] != "in-the-mood"]
    unrecorded = [row for row in sung_pop if not row["title"].startswith("wish")]
    write(out / "ringtones", tunebooks=books(out / ".rtttl"), pop=unrecorded)
    write(out / "arrangements", tunebooks=books(data / "pop/arrangements", sung, other), pop=sung_pop)
    for turn in range(3):
        known = takes(pop, 5 * turn, 3)
        asked = [row | {"pattern": ""} for row in pop if row not in known]
        write(out / f"pop-solved-{turn}", tunebooks=books(other), solved=known, pop=asked)
    if not (out / ".melodies").exists():
        with zipfile.ZipFile(data / "pop/ringtones.zip") as ringtones:
            ringtones.extractall(out / ".rtttl")
        with tarfile.open(data / "pop/many-tunes.tar.xz") as archive:
            archive.extractall(out / ".melodies", filter="data")
    many = [out / ".melodies", *(data / "tunebooks" / name for name in ("essen", "oneills", "nottingham-abc"))]
    named = [
        row | {"pattern": "|".join(filter(None, [f"^{row['title']}$", ALSO_KNOWN_AS.get(row["title"])]))}
        for row in hums
    ]
    write(out / "many", tunebooks=books(*many, sung), pop=pop, hums=named, hints=used(named[::3], "hint"))
    unknown = [row for row in hums if row["title"] not in ALSO_KNOWN_AS]
    write(out / "many-absent", tunebooks=books(*many), hums=unknown)
    write(out / "many-solved", tunebooks=books(*many), solved=takes(solved, 1, 1), hums=unknown[::2])

    music, nursery = read(data / "songs/library.tsv"), read(data / "songs/nursery-hums.tsv")
    synthetic = [{"file": row["file"], "title": row["title"]} for row in read(data / "songs/pop-hums.tsv")]
    recorded = {row["title"] for row in music}
    write(
        out / "songs",
        music=music,
        nursery=nursery,
        pop=synthetic,
        whistles=read(data / "songs/nursery-whistles.tsv"),
        absent=pop,
    )
    twinned = [row | {"pattern": FOLK_TWINS.get(row["title"], "")} for row in nursery + synthetic]
    write(out / "songs-among-tunes", music=music, tunebooks=books(other), hums=twinned)
    write(
        out / "tunes-among-songs",
        music=music,
        tunebooks=books(sung, other),
        hums=[row for row in hums if row["title"] not in recorded],
    )
    # People who hum from memory, among a whole collection. Its own voices sang to a backing track, and keep its time.
    bands = [file for file in sorted((data / "pop/arrangements").iterdir()) if not file.stem.startswith("Wish")]
    write(
        out / "rendered",
        music=read(out / "collection/music.tsv")
        + [rendered(file, font, out / "rendered") for file in bands]
        + [row for row in music if row["title"] in {hum["title"] for hum in nursery}],
        pop=unrecorded,
        nursery=nursery,
    )
    asked_for = {row["title"] for row in nursery + synthetic}
    write(
        out / "few-songs",
        music=[row for row in music if row["title"] in asked_for][::4],
        hums=(nursery + synthetic)[::2],
    )


def lay_out_words(data: Path, mir1k: Path, collection: Path) -> None:
    """Gives the collection's songs lyrics, and its voices four characters of their line or of another song's."""
    lines: dict[str, tuple[str, float]] = {}
    by_take: dict[str, list[str]] = defaultdict(list)
    for file in sorted((mir1k / "Wavfile").glob("*.wav")):
        sound = file.read_bytes()
        blob = hashlib.sha1(b"blob %d\0%b" % (len(sound), sound)).hexdigest()
        text = (mir1k / "Lyrics" / f"{file.stem}.txt").read_bytes().decode("big5", "ignore")
        lines[blob] = re.sub(r"\s", "", text), len(sound) / 64_000
        by_take[file.stem.rsplit("_", 1)[0]].append(blob)
    queries = [row for row in read(data / "collection/queries.tsv") if row["song"] and row["parts"] in lines]
    songs = read(data / "collection/recordings.tsv")
    asked = {row["parts"] for row in queries} | {part for row in songs for part in row["parts"].split()}
    others = [parts for parts in by_take.values() if not asked & set(parts)]
    rng = random.Random(1)
    sung = {row["song"]: next(parts for parts in by_take.values() if row["parts"] in parts) for row in queries}
    sung |= {row["song"]: row["parts"].split() for row in songs if row["parts"].split()[0] in lines}
    sung |= zip(rng.sample(sorted({row["song"] for row in songs} - sung.keys()), len(others)), others)
    for row in (row for row in songs if row["song"] in sung):
        time, text = 0.0, ""
        for line, seconds in (lines[part] for part in sung[row["song"]]):
            text += f"[{int(time // 60):02}:{time % 60:05.2f}]{line}\n"
            time += seconds
        (collection / "music" / Path(row["file"]).with_suffix(".lrc").name).write_text(text)

    def worded(track: str, is_right: bool) -> list[Row]:
        rows = []
        for row in (row for row in queries if row["track"] == track):
            line = lines[row["parts"] if is_right else rng.choice(rng.choice(others))][0]
            words = line[rng.randrange(max(1, len(line) - 3)) :][:4]
            rows.append({"file": f"queries/{Path(row['file']).name}", "title": row["song"], "words": words})
        return rows

    write(
        collection,
        karaoke_words=worded("karaoke", True),
        sung_words=worded("sung", True),
        karaoke_wrong_words=worded("karaoke", False),
        words_alone=[row | {"file": ""} for row in worded("karaoke", True) + worded("sung", False)[::4]],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder with humming, pop, songs and collection")
    parser.add_argument("--mir1k", type=Path, required=True, help="the folder with Wavfile and Lyrics")
    parser.add_argument("--font", type=Path, required=True, help="a sound font that the listener was not trained on")
    parser.add_argument(
        "--out", type=Path, required=True, help="its folder `collection` must have the commercial songs"
    )
    options = parser.parse_args()
    lay_out_tunes(options.data.resolve(), options.font, options.out.resolve())
    lay_out_words(options.data, options.mir1k, options.out / "collection")


if __name__ == "__main__":
    main()
