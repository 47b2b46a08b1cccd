"""What the listener learns from: sung takes and rendered arrangements, in parts that can be mixed anew."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import arrangements
import numpy as np
from arrangements import Arrangement
from network import RATE, Samples
from scipy import signal
from scipy.io import wavfile

# Pitches are labelled this often, from the first sample on.
LABEL_SECONDS: float = 0.02
RENDERED_SECONDS: int = 16
# The first so many arrangements are the themes track's, and are never trained on.
THEMES: int = 80
# General MIDI programs that play tunes: keys, bells, organs, guitars, strings, brass, reeds, pipes and synthesisers.
LEADS: list[int] = [
    0,
    0,
    1,
    4,
    6,
    9,
    11,
    12,
    16,
    18,
    21,
    22,
    24,
    25,
    25,
    26,
    27,
    27,
    29,
    29,
    30,
    30,
    40,
    41,
    42,
    48,
    48,
]
LEADS += [52, 56, 56, 57, 59, 60, 60, 61, 62, 64, 65, 65, 66, 68, 71, 72, 73, 75, 78, 79, 80, 80, 81, 81, 105, 110]


@dataclass
class Stem:
    """Sound as (middle and side, sample), at a level of one, and its pitch at each label; 0 for none."""

    sound: Samples
    pitches: Samples


@dataclass
class Take:
    """A tune and what goes with it."""

    tune: Stem
    backing: Samples


def held_out() -> list[str]:
    lines = Path(__file__).with_name("held-out.txt").read_text().splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def levelled(sound: Samples) -> Samples:
    return (sound / (sound[0].std() + 1e-9)).astype("f4")


def echo(sound: Samples, seconds: float, rng: np.random.Generator) -> Samples:
    """Two unrelated reverberations of mono sound, each as strong as it is."""
    count = int(seconds * RATE)
    tails = rng.standard_normal((2, count), "f4") * np.logspace(0, -3, count, dtype="f4")
    tails[:, : int(min(0.02, seconds / 4) * RATE)] = 0
    wet: Samples = signal.oaconvolve(sound[None], tails / np.linalg.norm(tails, axis=1, keepdims=True), axes=1)
    return wet[:, : len(sound)]


def sung(mir1k: Path, rng: np.random.Generator) -> Iterator[Take]:
    """MIR-1K's clips, with its mono bands made wide. A voice's second row is left for the mixer to fill."""
    clips: dict[str, list[Path]] = defaultdict(list)
    for file in sorted((mir1k / "Wavfile").glob("*.wav")):
        clips[file.stem.rsplit("_", 1)[0]].append(file)
    for take in sorted(clips.keys() - held_out()):
        sounds, labels = [], []
        for file in clips[take]:
            pitches = np.r_[0, np.loadtxt(mir1k / "PitchLabel" / f"{file.stem}.pv")].astype("f4")
            sounds.append(signal.resample_poly(wavfile.read(file)[1].T.astype("f4"), 3, 4, axis=1))
            sounds[-1] = sounds[-1][:, : len(pitches) * round(LABEL_SECONDS * RATE)]
            labels.append(pitches)
        band, voice = np.concatenate(sounds, axis=1)
        wet = [echo(voice, seconds, rng) for seconds in (rng.uniform(0.3, 1), rng.uniform(1.2, 2.8))]
        doubled = np.interp(
            np.arange(len(voice)) - 300 + 25 * np.sin(np.arange(len(voice)) / 1500), np.arange(len(voice)), voice
        )
        tune = Stem(levelled(np.vstack([voice, doubled, *wet])), np.concatenate(labels))
        yield Take(tune, levelled(np.stack([band, echo(band, 0.04, rng)[0]])))


def arranged(folders: list[Path], without: list[Path]) -> tuple[list[Arrangement], list[Arrangement]]:
    """The themes track's arrangements, and others that share no phrase with them or with the files in `without`."""

    def files(folders: list[Path]) -> list[Path]:
        return sorted(
            file for folder in folders for file in folder.rglob("*") if file.suffix.lower() in (".mid", ".kar")
        )

    candidates = [file for file in files(folders) if file.stat().st_size < 50_000]
    candidates = [file for file in candidates if not any(word in file.stem.lower() for word in held_out())]
    random.Random(1).shuffle(candidates)
    known = {
        run
        for file in files(without)
        if (song := arrangements.read(file, 1))
        for run in arrangements.phrases(song.lead)
    }
    themes: list[Arrangement] = []
    others: list[Arrangement] = []
    for song in filter(None, map(arrangements.read, candidates)):
        phrases = arrangements.phrases(song.lead)
        if phrases & known:
            continue
        if len(themes) < THEMES and phrases:
            known |= phrases
            themes.append(song)
        elif len(themes) == THEMES:
            others.append(song)
    return themes, others


def played(songs: list[Arrangement], fonts: list[Path], rng: np.random.Generator) -> Iterator[Take]:
    """A passage of each arrangement, with its own lead instrument and with another."""
    for song in songs:
        start = max(0, song.lead[rng.integers(len(song.lead) // 2)].start - 1)
        font, other = (fonts[number] for number in rng.integers(len(fonts), size=2))
        backing = song.render(font, start, RENDERED_SECONDS, is_lead=False)
        pitches = song.pitches(np.arange(start, start + RENDERED_SECONDS, LABEL_SECONDS).astype("f4") - 0.02)
        for lead in (
            song.render(font, start, RENDERED_SECONDS, True),
            song.render(other, start, RENDERED_SECONDS, True, int(rng.choice(LEADS))),
        ):
            if min(lead[0].std(), backing[0].std()) > 1e-4:
                yield Take(Stem(levelled(lead), pitches), levelled(backing))
