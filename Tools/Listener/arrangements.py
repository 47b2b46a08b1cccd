"""Finds the lead line of a MIDI arrangement, and renders it apart from its backing with FluidSynth."""

import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import mido
import numpy as np
from network import RATE, Samples
from scipy import signal

DRUMS: int = 9
# Volume, pan, expression, the pedal, reverb and chorus. Bends are left out, so that the notes are the pitches.
CONTROLS: set[int] = {7, 10, 11, 64, 91, 93}
# So many intervals in a row, of at least five sizes, are taken to mark one song.
PHRASE: int = 14


class Note(NamedTuple):
    start: float
    end: float
    pitch: int


@dataclass
class Arrangement:
    name: str
    events: list[tuple[float, mido.Message]]
    lead_channel: int
    lead: list[Note]

    def pitches(self, seconds: Samples) -> Samples:
        """The lead's pitch at each time, 0 in rests."""
        starts, ends, pitches = np.array(self.lead).T
        latest = np.maximum(0, np.searchsorted(starts, seconds, "right") - 1)
        return np.where((starts[latest] <= seconds) & (seconds < ends[latest] + 0.06), pitches[latest], 0).astype("f4")

    def render(self, font: Path, start: float, seconds: float, is_lead: bool, program: int | None = None) -> Samples:
        """The lead or the backing as (middle and side, sample). `program` gives the lead another instrument."""
        track = mido.MidiTrack(
            [] if program is None else [mido.Message("program_change", channel=self.lead_channel, program=program)]
        )
        tick = 0
        for time, event in self.events:
            is_early = time < start and event.type.startswith("note")
            is_replaced = program is not None and event.type == "program_change"
            if (
                (event.channel == self.lead_channel) == is_lead
                and time < start + seconds
                and not is_early
                and not is_replaced
            ):
                now = round(max(0, time - start) * 960)
                track.append(event.copy(skip_checks=True, time=now - tick))
                tick = now
        track.extend(
            mido.Message("control_change", channel=channel, control=120, time=480 * (channel == 0))
            for channel in range(16)
        )
        with tempfile.TemporaryDirectory() as scratch:
            mido.MidiFile(tracks=[track], ticks_per_beat=480).save(f"{scratch}/in.mid")
            options = (
                f"-niq -r {2 * RATE} -T raw -O float -o synth.dynamic-sample-loading=1 -o synth.default-soundfont="
            )
            command = ["fluidsynth", *options.split(), "-F", f"{scratch}/out", str(font), f"{scratch}/in.mid"]
            subprocess.run(command, capture_output=True, check=True, timeout=120)
            count = 2 * round(seconds * RATE)
            stereo = np.fromfile(f"{scratch}/out", "<f4", 2 * count).reshape(-1, 2).T
        left, right = signal.resample_poly(np.pad(stereo, ((0, 0), (0, count - stereo.shape[1]))), 1, 2, axis=1)
        return np.stack([left + right, left - right]).astype("f4") / 2


def top_line(notes: list[Note]) -> list[Note]:
    """The highest note of each chord, but for those under a note that is still held."""
    line: list[Note] = []
    for note in sorted(notes, key=lambda note: (round(note.start / 0.03), -note.pitch)):
        if (
            line
            and note.pitch <= line[-1].pitch
            and (note.start < line[-1].start + 0.05 or note.start < line[-1].end - 0.15)
        ):
            continue
        line.append(note)
    return line


def tunefulness(notes: list[Note], length: float, loudness: float) -> float:
    """High for a channel that is loud, often sounding, in a singer's range and mostly moves by small steps."""
    line = top_line(notes)
    if len(line) < 40:
        return 0
    starts, ends, pitches = np.array(line).T
    steps, pace = np.abs(np.diff(pitches)), np.median(np.diff(starts))
    if not (55 <= np.median(pitches) <= 88 and 0.14 <= pace <= 0.8 and len(set(pitches)) >= 6):
        return 0
    sounding = np.minimum(ends[:-1] + 0.2, starts[1:]) - starts[:-1]
    melodic = np.mean((steps >= 1) & (steps <= 5))
    return float(min(0.7, sounding.sum() / length) * melodic * loudness * (len(line) / len(notes)) ** 0.5)


def read(file: Path, fewest_channels: int = 4) -> Arrangement | None:
    """None unless the file is a band's, and one channel is clearly its tune."""
    try:
        messages = list(mido.MidiFile(file, clip=True))
    except Exception:  # mido raises many kinds for a damaged file
        return None
    events, time = [], 0.0
    notes: dict[int, list[Note]] = defaultdict(list)
    loudness: dict[int, list[float]] = defaultdict(list)
    volume: dict[int, int] = defaultdict(lambda: 100)
    held: dict[tuple[int, int], float] = {}
    for event in messages:
        time += event.time
        if event.type in ("note_on", "note_off"):
            if (start := held.pop((event.channel, event.note), None)) is not None:
                notes[event.channel].append(Note(start, time, event.note))
            if event.type == "note_on" and event.velocity:
                held[event.channel, event.note] = time
                loudness[event.channel].append(event.velocity * volume[event.channel] / 127**2)
        elif event.is_cc(7):
            volume[event.channel] = event.value
        elif event.type != "program_change" and not (event.is_cc() and event.control in CONTROLS):
            continue
        events.append((time, event))
    if len(notes) < fewest_channels or not 40 < time < 600:
        return None
    scores = {channel: tunefulness(own, time, float(np.mean(loudness[channel]))) for channel, own in notes.items()}
    scores[DRUMS] = 0
    best, second = sorted(scores, key=lambda channel: -scores[channel])[:2] if len(scores) > 1 else (DRUMS, DRUMS)
    if scores[best] < max(0.08, 1.3 * scores[second]):
        return None
    return Arrangement(file.stem, events, best, top_line(notes[best]))


def phrases(line: list[Note]) -> set[tuple[int, ...]]:
    """Runs of intervals by which a song is known in another arrangement."""
    steps = [step for step in np.diff([note.pitch for note in line]).tolist() if step]
    runs = (tuple(steps[first : first + PHRASE]) for first in range(len(steps) - PHRASE + 1))
    return {run for run in runs if len(set(run)) >= 5}
