"""Catching up with a folder of music in which nothing has changed."""

import os
import pathlib
import sqlite3
import wave
from collections.abc import Iterator

from measuring import answer, at_most, medians

SONGS = 10_000
TRACKS = 10


def lay_out(music: pathlib.Path) -> None:
    """Files of a tenth of a second, as Artist/Album/01 Title. Each sounds different."""
    for number in range(SONGS):
        album, track = divmod(number, TRACKS)
        file = music / f"Artist {album // 4}" / f"Record {album}" / f"{track + 1:02} Song {number}.wav"
        file.parent.mkdir(parents=True, exist_ok=True)
        with wave.open(str(file), "wb") as sound:
            sound.setparams((1, 2, 12_000, 0, "NONE", ""))
            sound.writeframes(number.to_bytes(2, "little") * 1_200)


def run(whistle: pathlib.Path, scratch: pathlib.Path) -> Iterator[tuple[str, float, str, bool]]:
    music, store = scratch / "music", scratch / "music.db"
    lay_out(music)
    # Without ffmpeg on its PATH, learning starts fewer processes.
    answer(["/usr/bin/env", f"PATH={os.devnull}", whistle, "--store", store, "songs", "add", music])
    update = [whistle, "--store", store, "songs", "update"]
    with sqlite3.connect(store) as database:
        (count,) = database.execute("SELECT count(*) FROM song").fetchone()
    if count != SONGS or answer(update)["updated"] != 0:
        raise SystemExit("the songs were not all learnt")
    ours, find = medians([update, ["find", music, "-printf", r"%p %s %T@ %C@\n"]], 11)
    name = f"an update of {SONGS:,} unchanged songs / find with stat ({ours * 1e3:.0f} / {find * 1e3:.0f} ms)"
    yield at_most(name, ours / find, 3)
