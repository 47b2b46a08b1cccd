"""Side by side with release 2, which WHISTLE_RELEASE_2 names: time among tunes, and pop hums among solved ones."""

import os
import statistics
from collections.abc import Iterator
from pathlib import Path

from collection import Row, cost
from identify import labels
from measuring import answer, at_least, at_most


def solved_pop(whistle: Path, data: Path, store: Path, turn: int) -> float:
    """The share of pop hums whose song is first, when each song is known from three other people's."""
    base = [whistle, "--store", store]
    answer([*base, "tunes", "add", data / "humming/tunes/other"])
    hums = [(file, file.stem[:-3]) for file, _ in labels(data / "pop/hums.tsv")]
    songs = sorted({song for _, song in hums})
    known = [hum for song in songs for hum in [hum for hum in hums if hum[1] == song][5 * turn :][:3]]
    for file, song in known:
        answer([*base, "solve", str(answer([*base, "record", "--from", file])["id"]), "--title", song])
    found = [
        (answer([*base, "identify", file], check=False).get("matches", []), song)
        for file, song in hums
        if (file, song) not in known
    ]
    return statistics.mean(bool(matches) and matches[0]["title"] == song for matches, song in found)


def run(whistle: Path, scratch: Path) -> Iterator[Row]:
    if not {"WHISTLE_DATA", "WHISTLE_RELEASE_2"} <= os.environ.keys():
        print("(skipped the comparison: WHISTLE_DATA or WHISTLE_RELEASE_2 is not set)")
        return
    data, programs = Path(os.environ["WHISTLE_DATA"]).resolve(), [whistle, Path(os.environ["WHISTLE_RELEASE_2"])]
    ours, theirs = (
        statistics.mean(solved_pop(program, data, scratch / f"solved-{side}-{turn}.db", turn) for turn in range(3))
        for side, program in enumerate(programs)
    )
    yield at_least(f"pop hums among solved ones, top1 above release 2 ({ours:.3f} - {theirs:.3f})", ours - theirs, 0.06)
    for name, books, table in (
        ("2,048 tunes", ["humming/tunes"], "humming/hums.tsv"),
        ("ringtones", ["pop/ringtones.zip"], "pop/hums.tsv"),
        ("53,000 tunes", ["pop/many-tunes.tar.xz", "humming/tunes"], "humming/hums.tsv"),
    ):
        stores = [(program, scratch / f"{name}-{side}.db") for side, program in enumerate(programs)]
        for program, store in stores:
            answer([program, "--store", store, "tunes", "add", *(data / book for book in books)], check=False)
        ours, theirs = cost(stores, [file for file, _ in labels(data / table)[:80]])
        yield at_most(f"a hum among {name} / release 2, CPU ({ours:.1f} / {theirs:.1f} ms)", ours / theirs, 1.1)
