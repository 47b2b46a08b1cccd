"""Writes what PyTorch hears in a fixed sound, to which SongListenerTests holds the product. Run it after training."""

from pathlib import Path

import numpy as np
import torch
from network import HOP, RATE, WINDOW, Listener, Samples, features, spectra
from train import WEIGHTS

TABLE: Path = Path(__file__).parents[2] / "Tests/Fixtures/listener.tsv"


def sound() -> Samples:
    """Three seconds of a wavering voice, struck keys and noise, as middle and side."""
    frame = np.arange(3 * RATE)
    time = frame / RATE
    phase = 2 * np.pi * np.where(time < 1.5, 220, 294) * time + np.sin(35 * time)
    voice = np.sin(phase) + 0.7 * np.sin(2 * phase) + 0.5 * np.sin(3 * phase) + 0.3 * np.sin(4 * phase)
    keys = np.exp(-3 * (time % 0.5)) * (np.sin(2 * np.pi * 523 * time) + 0.5 * np.sin(2 * np.pi * 1046 * time))
    left, right = 0.1 * (voice + keys + frame * frame % 1009 / 1009 - 0.5), 0.1 * (voice + 0.3 * keys)
    return (np.stack([left + right, left - right]) / 2).astype("f4")


def peak(probabilities: Samples) -> list[int]:
    """The likeliest pitch and its weight, as a map stores them."""
    top = int(probabilities.argmax())
    near = np.arange(max(0, top - 1), min(len(probabilities), top + 2))
    total = float(probabilities[near].sum())
    return (
        [round(float(probabilities[near] @ near) / total * 5 / 3), round(255 * total**0.5)]
        if total >= 0.004
        else [0, 0]
    )


def main() -> None:
    padded = np.pad(sound(), ((0, 0), (WINDOW // 2, WINDOW // 2)))
    power = spectra(padded, ((padded.shape[1] - WINDOW) // HOP + 1) // 2 * 2)
    with torch.no_grad():
        voice, lead = Listener.load(WEIGHTS)(features(torch.from_numpy(power)[None]))[0, ..., :-1].exp().numpy()
    TABLE.write_text(
        "".join("\t".join(map(str, peak(sung) + peak(played))) + "\n" for sung, played in zip(voice, lead))
    )


if __name__ == "__main__":
    main()
