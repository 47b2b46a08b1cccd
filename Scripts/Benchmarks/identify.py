"""How the time and memory of `identify` grow with the library, and its accuracy on real hums.

The accuracy, and the time against exhaustive DTW, need other people's recordings. WHISTLE_DATA names the folder that
holds `humming` and `tunebooks`; the scorer and the baseline are in `tools`, beside that folder.
"""
import os
import pathlib
import random
import re
import statistics
import subprocess
import sys

from measuring import answer, at_least, at_most, medians, megabytes

TUNES = 2_048
# For each track, the least top1 and top10.
TARGETS = {"hums": (0.90, 0.95), "middles": (0.74, 0.88), "whistles": (0.88, 0.92), "solved-1": (0.70, 0.85),
           "solved-3": (0.86, 0.93), "mixed": (0.88, 0.94)}


def invented_book(path, count):
    """Random walks over a scale, as long as folk songs. A longer book starts with the shorter one."""
    chance, scale, tunes = random.Random(1), "G, A, B, C D E F G A B c d e".split(), []
    for number in range(count):
        step, notes = chance.randrange(3, 10), []
        for _ in range(chance.randint(35, 70)):
            step = min(max(step + chance.choice([-3, -2, -1, -1, -1, 0, 0, 1, 1, 1, 2, 3]), 0), len(scale) - 1)
            notes.append(scale[step] + chance.choice(["", "", "2", "2", "2", "3", "4"]))
        tunes.append(f"X:{number + 1}\nT:Invention {number}\nL:1/8\nQ:1/4=110\nK:C\n{' '.join(notes)}\n")
    path.write_text("\n".join(tunes))
    return path


def library(whistle, store, *paths):
    base = [whistle, "--store", store]
    return base, answer([*base, "tunes", "add", *paths], check=False)["added"]


def growth(name, small, large, query):
    (few, few_count), (many, many_count) = small, large
    short, long = medians([[*few, "identify", query], [*many, "identify", query]], 21)
    yield at_most(f"{name}: time ({long * 1e3:.1f} / {short * 1e3:.1f} ms), against tunes", long / short,
                  round(many_count / few_count, 1))
    yield at_most(f"{name}: MB", megabytes([*many, "identify", query]), 200)


def labels(table):
    """The path and title of each recording in a scorer's table."""
    return [(table.parent / file, title) for file, title, *_ in (row.split("\t") for row in table.read_text().splitlines()[1:])]


def scores(*command):
    lines = subprocess.check_output([sys.executable, *command], text=True).splitlines()
    return {line.split()[0]: {key: float(value) for key, value in re.findall(r"(\w+)=([\d.]+)", line)} for line in lines}


def accuracy(whistle, tools):
    ours, baseline = scores(tools / "humming-score", whistle), scores(tools / "humming-baseline")
    for track, targets in TARGETS.items():
        for measure, target in zip(("top1", "top10"), targets):
            yield at_least(f"{track} {measure} (baseline {baseline[track][measure]:.3f})", ours[track][measure], target)
    yield at_least(f"hums sure_right (baseline {baseline['hums']['sure_right']:.3f})", ours["hums"]["sure_right"], 0.72)
    yield at_most(f"absent sure_wrong (baseline {baseline['absent']['sure_wrong']:.3f})", ours["absent"]["sure_wrong"], 0.05)


def speed(whistle, tools):
    """The two take turns, since a shared machine's speed drifts more than the margin is."""
    options = ["--tracks", "hums", "--first", "60"]
    rounds = [[scores(*command, *options)["hums"]["ms"]
               for command in ([tools / "humming-score", whistle], [tools / "humming-baseline"])] for _ in range(5)]
    time, yardstick = (statistics.median(times) for times in zip(*rounds))
    return at_most(f"identify / the baseline on hums ({time} / {yardstick} ms)", time / yardstick, 0.071)


def run(whistle, scratch):
    small = library(whistle, scratch / "small.db", invented_book(scratch / "small.abc", TUNES))
    large = library(whistle, scratch / "large.db", invented_book(scratch / "large.abc", 10 * TUNES))
    answer([*small[0], "tunes", "play", "7", "--seconds", "8", "-o", scratch / "query.wav"])
    yield from growth("ten times 2,048 invented tunes", small, large, scratch / "query.wav")

    if "WHISTLE_DATA" not in os.environ:
        print("(skipped the real hums and tunebooks: WHISTLE_DATA is not set)")
        return
    data = pathlib.Path(os.environ["WHISTLE_DATA"]).resolve()
    sung = library(whistle, scratch / "sung.db", data / "humming/tunes")
    everything = library(whistle, scratch / "all.db", data / "humming/tunes", data / "tunebooks")
    yield from growth("with the real tunebooks added", sung, everything, data / "humming/hums/000.wav")
    yield speed(whistle, data.parent / "tools")
    yield from accuracy(whistle, data.parent / "tools")
