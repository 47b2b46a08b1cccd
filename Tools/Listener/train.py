"""Trains the listener for songs, and writes its weights. docs/evaluation.md says what to give it."""

import argparse
import pickle
from pathlib import Path

import material
import numpy as np
import torch
from arrangements import Arrangement
from material import Take
from mixing import Mixer
from network import OCTAVE, Listener, features
from torch import Tensor

WEIGHTS: Path = Path(__file__).parents[2] / "Sources/CEngine/listener.f16"
BATCH: int = 8
# What the lead instrument counts for beside the voice.
LEAD_WEIGHT: float = 0.6


def folded(shares: Tensor) -> Tensor:
    """The search takes no notice of octaves, and sound fonts disagree on them."""
    return torch.cat([shares[..., :-1].unflatten(-1, (-1, OCTAVE)).sum(-2), shares[..., -1:]], -1)


def losses(heard: Tensor, targets: Tensor) -> Tensor:
    """The mean cross-entropy of the voice and of the lead, over pitches and over pitch classes."""
    entropy = -(targets * heard).sum(-1) - (folded(targets) * (folded(heard.exp()) + 1e-9).log()).sum(-1)
    return entropy.mean((0, 2)) / 2


def train(mixer: Mixer, batches: int, file: Path) -> None:
    listener = Listener()
    matrices = [layer.get_parameter("weight") for layer in listener.layers()[:-1]]
    rest = [part for part in listener.parameters() if not any(part is matrix for matrix in matrices)]
    optimisers = [torch.optim.Muon(matrices, 0.012, weight_decay=0.02), torch.optim.AdamW(rest, 0.004, weight_decay=0)]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda done: min((done + 1) / 100, 1, 1.4 * (1 - done / batches)))
        for each in optimisers
    ]
    recent = torch.zeros(2)
    for done in range(1, batches + 1):
        power, targets = (torch.from_numpy(np.stack(part)) for part in zip(*(mixer.piece() for _ in range(BATCH))))
        cells = features(power, torch.randn(BATCH, 1, 1).mul(0.6).exp())
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            both = losses(listener(cells), targets)
        listener.zero_grad()
        torch.autograd.backward(both[0] + LEAD_WEIGHT * both[1])
        for optimiser, schedule in zip(optimisers, schedules):
            optimiser.step()
            schedule.step()
        recent += both.detach() / 250
        if done % 250 == 0 or done == batches:
            print(f"batch {done}: voice {recent[0]:.3f}, lead {recent[1]:.3f}", flush=True)
            recent.zero_()
            listener.save(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mir1k", type=Path, required=True, help="the folder with Wavfile and PitchLabel")
    parser.add_argument("--midi", type=Path, nargs="+", required=True, help="folders of arrangements")
    parser.add_argument("--without", type=Path, nargs="*", default=[], help="folders of MIDI songs to leave out")
    parser.add_argument("--fonts", type=Path, nargs="+", required=True, help="General MIDI sound fonts")
    parser.add_argument("--work", type=Path, required=True, help="keeps the renderings, and the themes for themes.py")
    parser.add_argument("--batches", type=int, default=12_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()

    rendered = options.work / "rendered.pickle"
    if not rendered.exists():
        options.work.mkdir(parents=True, exist_ok=True)
        themes: list[Arrangement]
        themes, others = material.arranged(options.midi, options.without)
        (options.work / "themes.pickle").write_bytes(pickle.dumps(themes))
        print(f"rendering {len(others)} arrangements", flush=True)
        rendered.write_bytes(pickle.dumps(list(material.played(others, options.fonts, np.random.default_rng(1)))))
    played: list[Take] = pickle.loads(rendered.read_bytes())
    torch.manual_seed(1)
    rng = np.random.default_rng(2)
    train(Mixer(list(material.sung(options.mir1k, rng)), played, rng), options.batches, options.out)


if __name__ == "__main__":
    main()
