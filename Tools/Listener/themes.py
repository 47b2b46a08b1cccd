"""Makes the themes track: arrangements that the listener never heard, in a sound font that it never heard, and hums."""

import argparse
import pickle
from pathlib import Path

import numpy as np
from arrangements import Arrangement, Note
from network import RATE, Samples
from scipy import ndimage
from scipy.io import wavfile

SECONDS: int = 60
HUMS: int = 2


def hum(notes: list[Note], rng: np.random.Generator) -> Samples:
    """Someone humming in their own key and tempo, unevenly, out of tune, and with a wrong note in twelve."""
    shift = rng.uniform(48, 62) - np.median([note.pitch for note in notes])
    pace, drift = np.exp(rng.normal(0, 0.12)), rng.normal(0, 0.6)
    pitches, levels = [], []
    for index, (note, later) in enumerate(zip(notes, notes[1:])):
        length = max(200, round(min(1.5, later.start - note.start) * pace * np.exp(rng.normal(0, 0.1)) * RATE))
        wrong = rng.choice([-2, -1, 1, 2]) if rng.random() < 1 / 12 else 0
        pitches.append(np.full(length, note.pitch + shift + drift * index / len(notes) + rng.normal(0, 0.35) + wrong))
        levels.append(np.arange(length) < min(length * rng.uniform(0.8, 1), (note.end - note.start + 0.2) * RATE))
    curve = ndimage.uniform_filter1d(np.concatenate(pitches), RATE // 20)
    phase = np.cumsum(
        2 * np.pi * 440 / RATE * 2 ** ((curve + 0.15 * np.sin(np.arange(len(curve)) * 35 / RATE) - 69) / 12)
    )
    tone = sum(np.sin(harmonic * phase) / harmonic**1.5 for harmonic in range(1, 7))
    sound = np.pad(0.2 * tone * ndimage.uniform_filter1d(np.concatenate(levels).astype(float), RATE // 40), RATE // 2)
    noisy: Samples = (sound + rng.normal(0, 0.003, len(sound))).astype("f4")
    return noisy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="the folder that train.py filled")
    parser.add_argument("--font", type=Path, required=True, help="a sound font that train.py was not given")
    parser.add_argument("--among", type=Path, required=True, help="a music.tsv of the other songs in the library")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()

    songs: list[Arrangement] = pickle.loads((options.work / "themes.pickle").read_bytes())
    options.out.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(3)
    music = [f"{options.among.resolve().parent}/{row}" for row in options.among.read_text().splitlines()[1:]]
    queries = []
    for number, song in enumerate(songs):
        title, start = f"theme-{number:02}", max(0, song.lead[0].start - 5)
        middle, side = sum(
            (song.render(options.font, start, SECONDS, is_lead) for is_lead in (True, False)), np.zeros(1, "f4")
        )
        wavfile.write(options.out / f"{title}.wav", RATE, np.stack([middle + side, middle - side], 1))
        music.append(f"{title}.wav\t{title}")
        heard = [note for note in song.lead if note.end < start + SECONDS]
        passages = [[note for note in heard if 0 <= note.start - first.start < 9] for first in heard]
        passages = [notes for notes in passages if len(notes) >= 12 and notes[-1].start - notes[0].start > 7]
        for take in range(HUMS if passages else 0):
            wavfile.write(
                options.out / f"hum-{number:02}-{take}.wav", RATE, hum(passages[rng.integers(len(passages))], rng)
            )
            queries.append(f"hum-{number:02}-{take}.wav\t{title}")
    for name, rows in ("music", music), ("themes", queries):
        (options.out / f"{name}.tsv").write_text("".join(f"{row}\n" for row in ["file\ttitle", *rows]))


if __name__ == "__main__":
    main()
