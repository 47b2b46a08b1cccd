"""A real collection: hums and played records among 1,727 commercial recordings, and among 10,000 songs made of them.

WHISTLE_DATA names the folder that holds `collection`, and WHISTLE_CLONES the clones that its scorer needs. With
WHISTLE_RELEASE_2, which names that release's program, the two take turns. What is learnt is kept in WHISTLE_WORK.
"""

import os
import random
import shutil
import sqlite3
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from identify import labels, scores
from measuring import answer, at_least, at_most, loaded, megabytes, processor_seconds, untargeted

Row = tuple[str, float, str, bool]

# For each track, the least top1, top10 and sure_right.
TARGETS: dict[str, tuple[float, float, float]] = {
    "sung": (0.85, 0.92, 0.65),
    "long": (0.95, 0.97, 0.90),
    "karaoke": (0.72, 0.86, 0.50),
    "riffs": (0.35, 0.50, 0),
    "played": (0.80, 0, 0.70),
    "quiet": (0.99, 0, 0.97),
    "shop": (0.98, 0, 0.95),
    "loud": (0.95, 0, 0.80),
    "radio": (0.97, 0, 0.90),
}
SONGS: int = 10_000
# Seven pieces of 30 s make a song. A step is 64 ms.
PIECES: int = 7
PIECE_STEPS: int = 468


def enlarged(whistle: Path, original: Path, asked_for: set[str]) -> Path:
    """The store with songs added that are spliced from the others' maps and fingerprints, each piece in another key."""
    store = original.with_name(f"{original.stem}-{SONGS}.db")
    if store.exists():
        return store
    shutil.copy(original, store)
    chance = random.Random(1)
    with sqlite3.connect(store) as database:
        songs = database.execute("SELECT id, path, data FROM song JOIN song_map ON song_id = id").fetchall()
        # The maps are laid out as SongMap.swift says. Release 2 has no fingerprints.
        header = songs[0][2][: len(songs[0][2]) % 2]
        size = 10 if header else 16
        peaks = dict(database.execute("SELECT song_id, data FROM song_fingerprint") if header else [])
        models = sorted(
            (path, song, data[len(header) :]) for song, path, data in songs if os.fsdecode(path) not in asked_for
        )
        for number in range(len(songs), SONGS):
            spliced, fingerprint = bytearray(header), bytearray()
            for _, model, steps in chance.choices(models, k=PIECES):
                first, shift = (
                    int(chance.random() * max(0, len(steps) // size - PIECE_STEPS)),
                    chance.choice([-15, -10, 10, 15]),
                )
                moved = bytes(min(max(pitch + shift, 0), 255) for pitch in range(256))
                piece = bytearray(steps[first * size :][: PIECE_STEPS * size])
                piece[::2] = piece[::2].translate(moved)
                spliced += piece
                fingerprint += peaks.get(model, b"")[4 * first :][: 4 * PIECE_STEPS].translate(moved)
            added = database.execute(
                "INSERT INTO song (path, size, modified, sha256, method, duration, title, search_text) "
                "SELECT ?, size, modified, sha256, method, 210, ?, '' FROM song WHERE id = ?",
                (f"/nowhere/{number}".encode(), f"Medley {number}", model),
            ).lastrowid
            database.execute("INSERT INTO song_map VALUES (?, ?)", (added, spliced))
            if header:
                database.execute("INSERT INTO song_fingerprint VALUES (?, ?)", (added, fingerprint))
    answer([whistle, "--store", store, "reindex"])
    return store


def cost(programs: list[tuple[Path, Path]], queries: list[Path]) -> list[float]:
    """The median milliseconds of processor time that each program takes on its store, in turns."""
    rounds = [
        [processor_seconds([program, "--store", store, "identify", query]) for program, store in programs]
        for query in queries
    ]
    return [1000 * statistics.median(times) for times in zip(*rounds)]


def speed(whistle: Path, work: Path, earlier: Path | None) -> Iterator[Row]:
    hums, clips = ([file for file, _ in labels(work / f"{track}.tsv")[::4]] for track in ("sung", "played"))
    wanted = {song for track in ("sung", "karaoke", "riffs", "played") for _, song in labels(work / f"{track}.tsv")}
    asked_for = {str(file) for file, song in labels(work / "music.tsv") if song in wanted}
    small = [(whistle, work / "collection.db")]
    if earlier:
        answer([earlier, "--store", work / "release-2.db", "songs", "add", work / "music"])
        small.append((earlier, work / "release-2.db"))
    large = [(program, enlarged(program, store, asked_for)) for program, store in small]
    for name, programs, limit in ("1,727", small, 0.5), ("10,000", large, 0.333):
        ours, *theirs = cost(programs, hums)
        yield untargeted(f"a hum among {name} songs: ms of CPU", ours)
        yield from (at_most(f"  against release 2 ({own:.0f} ms)", ours / own, limit) for own in theirs)
    bare = changed(work, "no-fingerprints.db", "DELETE FROM song_fingerprint")
    with_them, without = cost([small[0], (whistle, bare)], hums)
    yield at_most("a hum, with fingerprints / without, CPU", with_them / without, 1.1)
    few, many = cost([small[0], large[0]], clips)
    yield at_most(f"a played clip among 10,000 / 1,727, CPU ({many:.0f} / {few:.0f} ms)", many / few, 10)
    for name, query in ("hum", hums[0]), ("clip", clips[0]):
        yield at_most(
            f"a {name} among 10,000: MB", megabytes([whistle, "--store", large[0][1], "identify", query]), 300
        )


def against_baseline(whistle: Path, work: Path, tools: Path) -> Row:
    """The baseline keeps as many peaks as we do, and its time depends on nothing else, so it is given ours."""
    baseline = loaded(tools / "played-baseline")
    with sqlite3.connect(work / "collection.db") as database:
        rows = database.execute("SELECT song_id, data FROM song_fingerprint")
        library = [(song, baseline.np.frombuffer(peaks, "u1").reshape(-1, 4)) for song, peaks in rows]
    rounds = []
    for clip, _ in labels(work / "played.tsv")[::7]:
        start = time.process_time()
        baseline.rank(library, clip)
        elapsed = time.process_time() - start
        rounds.append((processor_seconds([whistle, "--store", work / "collection.db", "identify", clip]), elapsed))
    ours, theirs = (1000 * statistics.median(times) for times in zip(*rounds))
    return at_most(f"a played clip / the baseline, CPU ({ours:.0f} / {theirs:.0f} ms)", ours / theirs, 0.05)


def stop(whistle: Path, store: Path, query: Path) -> int | None:
    """The seconds after which listening would stop, sure of an answer, by the rule of LiveAnswer.swift."""
    last = None
    for seconds in range(2, 13, 2):
        found = answer([whistle, "--store", store, "identify", query, "--seconds", str(seconds)], check=False)
        title = found["matches"][0]["title"] if found.get("confident") else None
        if title and title == last and found["matches"][0]["score"] >= 0.995:
            return seconds
        last = title
    return None


def live(whistle: Path, work: Path) -> Iterator[Row]:
    for track, limit in ("absent", 0.03), ("played-absent", 0.01), ("long", None), ("played", None):
        stops = [stop(whistle, work / "collection.db", file) for file, _ in labels(work / f"{track}.tsv")]
        if limit:
            yield at_most(f"{track}: stops early, sure", statistics.mean(map(bool, stops)), limit)
        else:
            yield untargeted(f"{track}: median seconds until sure", statistics.median(at or 99 for at in stops))


def changed(work: Path, name: str, script: str) -> Path:
    """A copy of the store, after some SQL."""
    store = Path(shutil.copy(work / "collection.db", work / name))
    with sqlite3.connect(store) as database:
        database.execute("ATTACH ? AS earlier", (str(work / "release-2.db"),))
        database.executescript(script)
    return store


def with_earlier_maps(work: Path, which: str) -> Path:
    """The songs that meet a condition have release 2's maps, as before `songs update`."""
    script = f"""
        REPLACE INTO song_map SELECT own.id, data FROM (SELECT * FROM song WHERE {which}) own
        JOIN earlier.song old USING (path) JOIN earlier.song_map ON song_id = old.id;
        DELETE FROM song_index;
        DELETE FROM song_coarse_index;"""
    return changed(work, "mixed.db", script)


def run(whistle: Path, scratch: Path) -> Iterator[Row]:
    if not {"WHISTLE_DATA", "WHISTLE_CLONES"} <= os.environ.keys():
        print("(skipped the collection: WHISTLE_DATA or WHISTLE_CLONES is not set)")
        return
    work = Path(os.environ.get("WHISTLE_WORK", scratch)).resolve()
    tools = Path(os.environ["WHISTLE_DATA"]).resolve().parent / "tools"
    scorer = [tools / "collection-score", whistle]
    scorer += [Path(f"--clones={os.environ['WHISTLE_CLONES']}"), Path(f"--work={work}")]
    found = scores(*scorer)
    for track, targets in TARGETS.items():
        for measure, target in zip(("top1", "top10", "sure_right"), targets):
            yield at_least(f"{track} {measure}", found[track][measure], target)
        yield at_most(f"{track} sure_wrong", found[track]["sure_wrong"], 0.02)
    yield at_most("absent sure_wrong", found["absent"]["sure_wrong"], 0.03)
    yield at_most("played-absent sure_wrong", found["played-absent"]["sure_wrong"], 0.01)
    earlier = os.environ.get("WHISTLE_RELEASE_2")
    yield from speed(whistle, work, Path(earlier) if earlier else None)
    yield against_baseline(whistle, work, tools)
    yield from live(whistle, work)
    for name, which in [("all", "TRUE"), ("the odd", "id % 2"), ("the even", "NOT id % 2")] if earlier else []:
        mixed = scores(*scorer, f"--store={with_earlier_maps(work, which).name}", "--tracks", "sung")
        yield untargeted(f"sung top1, when {name} songs have release 2's maps", mixed["sung"]["top1"])
    for measure, figure in scores(*scorer, f"--store=collection-{SONGS}.db", "--tracks", "sung")["sung"].items():
        yield untargeted(f"sung among 10,000: {measure}", figure)
