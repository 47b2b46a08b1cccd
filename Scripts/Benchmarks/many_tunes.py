"""Large libraries: `record` among 100,000 invented tunes, and real pop hums among 63,000 real ones.

The second half needs WHISTLE_DATA, the folder that holds `pop`; its scorer is in `tools`, beside that folder.
"""
import os
import pathlib

from identify import invented_book, library, scores
from measuring import answer, at_least, at_most, medians, seconds, seconds_at_terminal, untargeted

# For each track, the least top1, top10 and sure_right.
TARGETS = {"ringtones": (0.50, 0.62, 0.35), "arrangements": (0.55, 0.72, 0.35), "many-pop": (0.42, 0.47, 0.20),
           "many-hums": (0.85, 0.95, 0.55)}


def recording(whistle, scratch):
    full, _ = library(whistle, scratch / "full.db", invented_book(scratch / "book.abc", 100_000))
    answer([*full, "tunes", "play", "7", "--seconds", "8", "-o", scratch / "take.wav"])
    take = ["record", "--from", scratch / "take.wav", "--genre", "pop", "--comments", "timed"]
    for place, timer in (("from a script", seconds), ("at a terminal", seconds_at_terminal)):
        short, long = medians([[whistle, "--store", scratch / "empty.db", *take], [*full, *take]], 21, timer)
        yield at_most(f"record {place}, among 100,000 tunes / none ({long * 1e3:.1f} / {short * 1e3:.1f} ms)", long / short, 2)


def run(whistle, scratch):
    yield from recording(whistle, scratch)
    if "WHISTLE_DATA" not in os.environ:
        print("(skipped the pop hums: WHISTLE_DATA is not set)")
        return
    data = pathlib.Path(os.environ["WHISTLE_DATA"]).resolve()
    found = scores(data.parent / "tools/pop-score", whistle)
    for track, targets in TARGETS.items():
        for measure, target in zip(("top1", "top10", "sure_right"), targets):
            yield at_least(f"{track} {measure}", found[track][measure], target)
        yield untargeted(f"{track} sure_wrong", found[track]["sure_wrong"])
    yield at_most("many-absent sure_wrong", found["many-absent"]["sure_wrong"], 0.04)
