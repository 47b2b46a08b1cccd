"""Lays out singing and talk, from which whistle-evaluate fits what tells them apart. See docs/evaluation.md."""

import argparse
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from lay_out_sets import Row, books, read, write
from numpy.typing import NDArray
from scipy import signal
from scipy.io import wavfile

Samples = NDArray[np.float64]
# Whose voice it is, and its sound.
Clip = tuple[str, Samples]

RATE: int = 16_000
REMARKS: list[str] = [
    "I woke up with this one, and I have no idea where I picked it up.",
    "Was it an advert, or something from that film with the lighthouse? My sister would know.",
    "Okay, so, it starts quite low, and then there is a part that I cannot reach.",
    "Remember to buy milk, eggs, two lemons and a packet of those biscuits.",
    "The next train for the coast leaves from platform nine at a quarter past four.",
    "No, hang on, that was wrong. Let me try it again from the beginning!",
]
SYNTHETIC_VOICES: list[str] = ["en-us", "en-gb", "en-gb-scotland", "de", "fr", "es", "it", "sv"]
VARIANTS: list[str] = ["m1", "m2", "m3", "m7", "f1", "f2", "f3", "f4", "f5", "klatt"]


def decoded(sound: bytes, channel: int = 0) -> Samples:
    command = f"ffmpeg -v error -i - -af pan=mono|c0=c{channel} -ar {RATE} -f f64le -"
    return np.frombuffer(subprocess.check_output(command.split(), input=sound))


def spoilt(sound: Samples, rng: np.random.Generator) -> Samples:
    """As it would be in a room, with noise, or through a telephone."""
    if rng.random() < 0.6:
        count = int(rng.uniform(0.15, 0.6) * RATE)
        tail = rng.standard_normal(count) * np.logspace(0, -3, count)
        sound = sound + signal.oaconvolve(sound, tail / np.linalg.norm(tail))[: len(sound)] * rng.uniform(0.15, 0.6)
    if rng.random() < 0.6:
        noise = signal.lfilter([1], [1, -rng.uniform(0, 0.95)], rng.standard_normal(len(sound)))
        sound = sound + noise * sound.std() / noise.std() * 10 ** (rng.uniform(-30, -12) / 20)
    if rng.random() < 0.3:
        sound = signal.sosfilt(signal.butter(2, [300, 3400], "band", fs=RATE, output="sos"), sound)
    return sound


def hums(table: Path) -> Iterator[Clip]:
    return ((row["title"], decoded(Path(row["file"]).read_bytes())) for row in read(table))


def synthetic_talk(rng: np.random.Generator) -> Iterator[Clip]:
    for _ in range(200):
        variant, text = rng.choice(VARIANTS), " ".join(rng.choice(REMARKS, 2, replace=False))
        options = f"-v {rng.choice(SYNTHETIC_VOICES)}+{variant} -s {rng.integers(120, 200)} -p {rng.integers(25, 75)}"
        yield variant, decoded(subprocess.check_output(["espeak-ng", "--stdout", *options.split(), text]))


def real_talk(folders: list[Path]) -> Iterator[Clip]:
    """Up to 70 clips from each folder, of more than a few words."""
    for folder in folders:
        files = [file for file in sorted(folder.rglob("*.wav")) if file.stat().st_size > 48_000]
        yield from ((folder.name, decoded(file.read_bytes())[: 10 * RATE]) for file in files[:70])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder with humming and pop")
    parser.add_argument("--mir1k", type=Path, required=True, help="the folder with Wavfile")
    parser.add_argument("--talk", type=Path, nargs="+", required=True, help="a folder of WAV files for each speaker")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()

    rng, data = np.random.default_rng(1), options.data.resolve()
    sung = sorted((options.mir1k / "Wavfile").glob("*.wav"))
    tracks: dict[str, tuple[str, Iterator[Clip]]] = {
        "sung": ("song", ((file.stem.split("_")[0], decoded(file.read_bytes(), 1)) for file in sung)),
        "hummed": ("song", hums(data / "humming/hums.tsv")),
        "pop": ("song", hums(data / "pop/hums.tsv")),
        "spoken": ("talk", real_talk(options.talk)),
        "synthetic": ("talk", synthetic_talk(rng)),
    }
    write(options.out, tunebooks=books(data / "humming/tunes/sung"))
    for name, (voice, clips) in tracks.items():
        tables: dict[str, list[Row]] = {name: [], f"{name}-spoilt": []}
        for number, (title, sound) in enumerate(clips):
            for (table, rows), take in zip(tables.items(), (sound, spoilt(sound, rng))):
                rows.append({"file": f"{table}-{number:04}.wav", "title": title, "voice": voice})
                wavfile.write(options.out / rows[-1]["file"], RATE, take.astype("f4"))
        write(options.out, **tables)


if __name__ == "__main__":
    main()
