"""Mixes a new piece of stereo music for each example, since there are only an hour and a half of voices."""

from dataclasses import dataclass

import numpy as np
from material import LABEL_SECONDS, Stem, Take
from network import BANDS, HOP, LOWEST_PITCH, PITCHES, RATE, WINDOW, Samples, spectra

FRAMES: int = 128


@dataclass
class Mixer:
    sung: list[Take]
    played: list[Take]
    rng: np.random.Generator

    def piece(self) -> tuple[Samples, Samples]:
        """The spectra of a piece, and what the listener should say of it. A target of all zeros is not known."""
        shift = int(self.rng.integers(-9, 22)) / 3
        speed = 2 ** (shift / 12)
        count = round((FRAMES * HOP + WINDOW) * speed)
        times = (np.arange(FRAMES) * HOP + WINDOW / 2) * speed
        targets = np.zeros((2, FRAMES // 2, PITCHES + 1), "f4")
        targets[0, :, -1] = 1

        def cut(takes: list[Take]) -> tuple[Stem, Samples]:
            take = takes[self.rng.integers(len(takes))]
            start = self.rng.integers(take.backing.shape[1] - count)
            pitches = take.tune.pitches[
                np.minimum(np.round((start + times) / RATE / LABEL_SECONDS).astype(int), len(take.tune.pitches) - 1)
            ]
            tune = Stem(take.tune.sound[:, start : start + count], np.where(pitches > 0, pitches + shift, 0))
            return tune, take.backing[:, start : start + count]

        has_voice, is_rendered = [(True, False), (True, True), (False, True), (False, False)][
            self.rng.choice(4, p=[0.42, 0.22, 0.3, 0.06])
        ]
        voice, band = cut(self.sung)
        if is_rendered:
            lead, band = cut(self.played)
            sound = self.toned(band)
            if not has_voice or self.chance(0.5):
                sound += self.toned(lead.sound) * self.gain(-9, 3 if has_voice else 5)
                targets[1] = bells(lead.pitches)
            if self.chance(0.35):
                sound += self.widened(cut(self.sung)[1]) * self.gain(-12, -3)
            sound /= max(1, sound[0].std())
        else:
            sound = self.widened(band if self.chance(0.55) else cut(self.sung)[1])
            if self.chance(0.35):
                sound += self.toned(cut(self.played)[1]) * self.gain(-9, 0)
                sound *= 0.8
        if has_voice:
            sound += self.produced(voice.sound) * self.gain(-9, 5)
            targets[0] = bells(voice.pitches)
        if self.chance(0.3):
            sound[1] = 0
        power = spectra(sound, FRAMES, speed) * self.equalizer()
        hiss = np.sqrt(power[0]).mean() ** 2 * self.gain(-30, -8) ** 2
        power[0] += hiss * self.rng.standard_exponential(power[0].shape, "f4")
        return power, targets

    def produced(self, voice: Samples) -> Samples:
        """A dry voice as a studio leaves it: evened out, mostly in the middle, often doubled and in a room."""
        dry, doubled = voice[:2]
        sound = np.stack([dry, dry * (self.rng.uniform(-1, 1) if self.chance(0.15) else 0)])
        if self.chance(0.3):
            sound += doubled * np.array([[self.gain(-9, 0)], [self.gain(-15, 0)]], "f4")
        if self.chance(0.85):
            sound += voice[2:4] * self.gain(-18, -4) if self.chance(0.4) else voice[4:6] * self.gain(-20, -5)
        return self.toned(sound)

    def widened(self, band: Samples) -> Samples:
        side = band[1] * self.gain(-18, -1) + band[0] * self.rng.uniform(-0.25, 0.25)
        return self.toned(np.stack([band[0], side]))

    def toned(self, sound: Samples) -> Samples:
        """A copy that is brighter or duller, and as loud."""
        tilted = sound.copy()
        tilted[:, 1:] -= self.rng.uniform(-0.5, 0.9) * sound[:, :-1]
        tilted *= sound[0].std() / (tilted[0].std() + 1e-9)
        return tilted

    def equalizer(self) -> Samples:
        decibels = np.interp(np.arange(BANDS), np.linspace(0, BANDS, 8), self.rng.normal(0, 3, 8))
        return (10 ** (decibels / 10)).astype("f4")

    def gain(self, least: float, most: float) -> float:
        return 10 ** (self.rng.uniform(least, most) / 20)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share


def bells(pitches: Samples) -> Samples:
    """For each step, a bell a quarter of a semitone wide around the pitch of each of its frames, or "none"."""
    curves = np.exp(-8 * (LOWEST_PITCH + np.arange(PITCHES) / 3 - pitches[:, None]) ** 2)
    frames = np.c_[curves / np.maximum(curves.sum(1, keepdims=True), 0.1), pitches == 0]
    return ((frames[0::2] + frames[1::2]) / 2).astype("f4")
