"""Large libraries: `record` among 100,000 invented tunes, and real pop hums among 63,000 real ones.

The second half needs WHISTLE_DATA, the folder that holds `pop`; its scorer is in `tools`, beside that folder.
"""
import os
import pathlib
import statistics
import subprocess

import release_one
from identify import invented_book, library, scores
from measuring import answer, at_least, at_most, cpu_seconds, medians, seconds, seconds_at_terminal, untargeted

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


def ask(command):
    error = answer(command, check=False).get("error")
    # A hum in which one of the programs hears no melody has cost it less, which the median allows for.
    if error and error["code"] != "no_melody":
        raise SystemExit(f"failed: {' '.join(map(str, command))}: {error['message']}")


def speed(whistle, data, scratch):
    """Each program has its own store of the same files, and they take turns on every fourth hum."""
    (scratch / "many").mkdir()
    subprocess.run(["tar", "-xf", data / "pop/many-tunes.tar.xz", "-C", scratch / "many"], check=True)
    paths = [scratch / "many", *(data / "tunebooks" / name for name in ("essen", "oneills", "nottingham-abc"))]
    stores = [library(program, scratch / f"{number}.db", *paths)[0]
              for number, program in enumerate([whistle, release_one.program()])]
    hums = sorted((data / "pop/hums").iterdir())[::4]
    ours, theirs = (statistics.median(times) for times in
                    zip(*([cpu_seconds([*store, "identify", hum], ask) for store in stores] for hum in hums)))
    return at_least(f"release 1 / identify among 63,000 ({theirs * 1e3:.0f} / {ours * 1e3:.0f} ms of CPU)", theirs / ours, 5)


def run(whistle, scratch):
    yield from recording(whistle, scratch)
    if "WHISTLE_DATA" not in os.environ:
        print("(skipped the pop hums: WHISTLE_DATA is not set)")
        return
    data = pathlib.Path(os.environ["WHISTLE_DATA"]).resolve()
    yield speed(whistle, data, scratch)
    found = scores(data.parent / "tools/pop-score", whistle)
    for track, targets in TARGETS.items():
        for measure, target in zip(("top1", "top10", "sure_right"), targets):
            yield at_least(f"{track} {measure}", found[track][measure], target)
        yield untargeted(f"{track} sure_wrong", found[track]["sure_wrong"])
    yield at_most("many-absent sure_wrong", found["many-absent"]["sure_wrong"], 0.05)
