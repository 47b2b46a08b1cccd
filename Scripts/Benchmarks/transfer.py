"""Importing many short files against beets and ffmpeg, the memory of an hour's recording, and refusals."""
import concurrent.futures
import os
import pathlib
import statistics
import subprocess
import tempfile
import time

from measuring import answer, at_least, at_most, megabytes, seconds, untargeted

COUNT = 200
FFMPEG = ["ffmpeg", "-nostdin", "-v", "error"]


def on_all_cores(commands):
    start = time.perf_counter()
    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(seconds, commands))
    return time.perf_counter() - start


def tone(path, hertz, length, rate=44_100):
    return [*FFMPEG, "-f", "lavfi", "-i", f"sine={hertz}:r={rate}:d={length}", path]


def memos(scratch, ending, length):
    folder = scratch / f"{ending}-{length}"
    folder.mkdir()
    on_all_cores([tone(folder / f"{number}.{ending}", 500 + number, length) for number in range(COUNT)])
    return folder


def importing(whistle, folder, home):
    elapsed = seconds([whistle, "--store", home / "whistle.db", "import", folder])
    assert answer([whistle, "--store", home / "whistle.db", "stats"])["whistles"] == COUNT
    return elapsed


def beets(folder, home):
    (home / "config.yaml").write_text(f"directory: {home}/music\nlibrary: {home}/library.db\n")
    elapsed = seconds(["env", f"BEETSDIR={home}", "beet", "import", "-A", folder])
    assert len(list((home / "music").rglob("*.wav"))) == COUNT
    return elapsed


def compare(scratch, ours, theirs, runs):
    """The median times of two jobs that take turns, each in a new folder and with no writes left over."""
    def afresh(job):
        with tempfile.TemporaryDirectory(dir=scratch) as home:
            os.sync()
            return job(pathlib.Path(home))
    return [statistics.median(times) for times in zip(*[(afresh(ours), afresh(theirs)) for _ in range(runs)])]


def refusal(whistle, scratch):
    """An endless stdin, against copying as many bytes as the limit allows."""
    start = time.perf_counter()
    subprocess.run(f"yes | head -c 500M > '{scratch}/limit'", shell=True, check=True)
    copied = time.perf_counter()
    done = subprocess.run(f"yes | '{whistle}' --store '{scratch}/none.db' record --from -", shell=True,
                          capture_output=True, text=True)
    refused = time.perf_counter() - copied
    assert done.returncode == 1 and "500 MB" in done.stderr
    (scratch / "limit").unlink()
    return at_most(f"refusing an endless stdin / writing 500 MB ({refused:.2f} s)", refused / (copied - start), 2)


def run(whistle, scratch):
    for length in (2, 5):
        wavs = memos(scratch, "wav", length)
        ours, theirs = compare(scratch, lambda home: importing(whistle, wavs, home), lambda home: beets(wavs, home), 9)
        name = f"200 WAVs of {length} s: beet import -A / import ({theirs:.2f} / {ours:.2f} s)"
        # Longer files measure the disk and the hash, which beets does without.
        yield at_least(name, theirs / ours, 5) if length == 2 else untargeted(name, theirs / ours)
    m4as = memos(scratch, "m4a", 5)
    decodes = [[*FFMPEG, "-i", file, "-f", "null", "-"] for file in m4as.iterdir()]
    ours, theirs = compare(scratch, lambda home: importing(whistle, m4as, home), lambda _: on_all_cores(decodes), 3)
    yield at_most(f"200 M4As: import / bare ffmpeg decodes ({ours:.2f} / {theirs:.2f} s)", ours / theirs, 2)

    hours = {ending: scratch / f"hour.{ending}" for ending in ("wav", "m4a")}
    on_all_cores([tone(path, 880, 3_600, 48_000) for path in hours.values()])
    for ending, path in hours.items():
        base = [whistle, "--store", scratch / f"hour-{ending}.db"]
        steps = {
            "import": ["import", path],
            "export": ["export", scratch / f"export-{ending}"],
            "play-export": ["play-export", "1", "--force", "-o", scratch / "out.wav"],
        }
        for name, words in steps.items():
            yield at_most(f"{name} of an hour of {ending.upper()}, MB", megabytes([*base, *words]), 64)
    yield refusal(whistle, scratch)
