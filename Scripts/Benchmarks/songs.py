"""Finding a hum in full-band recordings: accuracy, and the cost of learning and of a query.

All but the first measure need other people's recordings. WHISTLE_DATA names the folder that holds `songs`; the scorer
and the baseline are in `tools`, beside that folder.
"""
import os
import pathlib
import statistics
import subprocess

from identify import scores
from measuring import answer, at_least, at_most, loaded, megabytes, untargeted

# For each track, the least of each measure.
TARGETS = {"nursery": {"top1": 0.85, "top10": 0.93, "sure_right": 0.40}, "whistles": {"top1": 0.85},
           "pop": {"top1": 0.50, "top10": 0.82}, "songs-among-tunes": {"top1": 0.58}, "tunes-among-songs": {"top1": 0.94}}
# The queries that one side of a comparison answers before it is the other's turn.
TURN = 5


def long_songs(whistle, scratch):
    peaks = []
    for minutes in (3, 60):
        song = scratch / f"{minutes}.flac"
        subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-f", "lavfi", "-i", f"anoisesrc=d={60 * minutes}:r=12000", song],
                       check=True)
        peaks.append(megabytes([whistle, "--store", scratch / f"{minutes}.db", "songs", "add", song]))
    return at_most(f"learning an hour / three minutes: MB ({peaks[1]:.0f} / {peaks[0]:.0f})", peaks[1] / peaks[0], 1.1)


def accuracy(whistle, tools):
    ours, baseline = scores(tools / "songs-score", whistle), scores(tools / "songs-baseline")
    yield at_most("learning / ffmpeg's bare decoding, CPU", ours["add"]["times_decoding"], 3)
    yield at_most("a hundred songs: MB of store", ours["add"]["store_mb"], 10)
    for track, targets in TARGETS.items():
        for measure, target in targets.items():
            beside = f" (baseline {baseline[track][measure]:.3f})" if track in baseline else ""
            yield at_least(f"{track} {measure}{beside}", ours[track][measure], target)
    yield at_most("absent sure_wrong", ours["absent"]["sure_wrong"], 0.04)
    yield untargeted("identify on an M4A: ms of CPU", ours["whistles"]["cpu_ms"])


def as_wav(file, scratch):
    decoded = scratch / f"{file.stem}.wav"
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-i", file, decoded], check=True)
    return decoded


def speed(whistle, hundred, tools, scratch):
    """The scorer and the baseline time their own queries, in turns: a shared machine's speed drifts within a minute."""
    baseline = loaded(tools / "songs-baseline")
    from library_tracks import identify
    from songs_tracks import LIBRARY, TRACKS

    maps = [(title, baseline.salience_map(file)) for file, title in LIBRARY]
    for track in ("nursery", "whistles", "pop"):
        # The baseline's time leaves out decoding, which for an M4A is mostly starting ffmpeg.
        queries = [(as_wav(file, scratch) if file.suffix == ".m4a" else file, title) for file, title in TRACKS[track][0]]
        ours, theirs = [], []
        baseline.report = lambda _, answers: theirs.extend(answers)
        for first in range(0, len(queries), TURN):
            ours += identify(whistle, hundred, queries[first:first + TURN])
            baseline.score(track, maps, queries[first:first + TURN])
        time, yardstick = (1e3 * statistics.median(seconds for *_, seconds in answers) for answers in (ours, theirs))
        yield at_most(f"identify / the baseline on {track}, CPU ({time:.1f} / {yardstick:.1f} ms)", time / yardstick, 0.333)


def run(whistle, scratch):
    yield long_songs(whistle, scratch)
    if "WHISTLE_DATA" not in os.environ:
        print("(skipped the real recordings: WHISTLE_DATA is not set)")
        return
    data = pathlib.Path(os.environ["WHISTLE_DATA"]).resolve()
    hundred = scratch / "100.db"
    answer([whistle, "--store", hundred, "songs", "add", data / "songs/library"])
    yield from accuracy(whistle, data.parent / "tools")
    yield from speed(whistle, hundred, data.parent / "tools", scratch)
