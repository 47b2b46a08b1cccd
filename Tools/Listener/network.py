"""The listener for songs: what it is given, its layers, and the file of weights that the product compiles in.

SongListener.swift computes the same from the same file, and a test holds it to `reference.py`'s output.
"""

import functools
from pathlib import Path

import numpy as np
import scipy.fft
import scipy.sparse
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

Samples = NDArray[np.float32]

RATE: int = 12_000
WINDOW: int = 1024
HOP: int = 384
# Pitches and bands are thirds of a semitone apart. The bands start an octave below the lowest pitch, G2.
LOWEST_PITCH: int = 43
PITCHES: int = 144
BANDS: int = 246
OCTAVE: int = 36
CHANNELS: int = 32
DILATIONS: tuple[int, ...] = (1, 2, 4, 8)
FLOOR: float = 0.003


def offsets(*multiples: float) -> list[int]:
    """The band of each multiple of the lowest pitch."""
    return [OCTAVE + round(OCTAVE * np.log2(multiple)) for multiple in multiples]


@functools.cache
def filter_bank(size: int, speed: float) -> scipy.sparse.csr_matrix:
    """Triangles that turn the bins of a transform into bands."""
    hertz = 440 * 2 ** ((LOWEST_PITCH - 12 + np.arange(BANDS) / 3 - 69) / 12)
    centre = (hertz / speed * size / RATE)[:, None]
    width = np.maximum(1, centre * (2 ** (1 / OCTAVE) - 1))
    weights = np.maximum(0, 1 - np.abs(np.arange(size // 2) - centre) / width)
    return scipy.sparse.csr_matrix((weights / np.maximum(weights.sum(1, keepdims=True), 1e-9)).astype("f4"))


def spectra(sound: Samples, frames: int, speed: float = 1) -> Samples:
    """The power in each band, as (middle and side, frame, band), of sound that is played `speed` times as fast.

    Stretching the window and the bands does what resampling would, at no cost.
    """
    length = round(WINDOW * speed)
    size = scipy.fft.next_fast_len(2 * length, real=True)
    window = (0.5 - 0.5 * np.cos(2 * np.pi * np.arange(length) / length)).astype("f4")
    starts = np.round(np.arange(frames) * HOP * speed).astype(int)
    cut = np.lib.stride_tricks.sliding_window_view(sound, length, axis=1)[:, starts]
    bins = scipy.fft.rfft(cut * window, size)[..., : size // 2].reshape(2 * frames, -1)
    power: Samples = (filter_bank(size, speed) @ (bins.real**2 + bins.imag**2).T).T.reshape(2, frames, BANDS)
    return power


def features(power: Tensor, loudness: Tensor | float = 1) -> Tensor:
    """From (piece, middle and side, frame, band) to (piece, channel, step, pitch). A step is two frames."""
    usual = power[:, 0].sqrt().mean((1, 2), keepdim=True).square() * loudness + 1e-10
    middle, side = power[:, 0] / usual, power[:, 1] / usual
    level = 0.3 * torch.log(middle + FLOOR)
    contrast = level - functional.avg_pool1d(level, OCTAVE + 1, 1, OCTAVE // 2, count_include_pad=False)
    width = side / (side + middle + FLOOR)
    height = torch.linspace(-1, 1, PITCHES).expand(*level.shape[:2], -1)
    planes = []
    for values, multiples in (contrast, (0.5, 1, 1.5, 2, 3, 4, 5, 6, 7, 8)), (level, (1, 4)), (width, (1, 2, 4)):
        padded = functional.pad(values, (0, OCTAVE + 6))
        planes += [padded[..., start : start + PITCHES] for start in offsets(*multiples)]
    frames = torch.stack([*planes, height], -1)
    return torch.cat([frames[:, 0::2], frames[:, 1::2]], -1).permute(0, 3, 1, 2)


class Layer(nn.Module):
    """A convolution over steps and pitches. Its weights are a matrix, as the optimiser and the product want them."""

    def __init__(self, steps: int, pitches: int, stride: int = 1, dilation: int = 1, gain: float = 1) -> None:
        super().__init__()
        self.shape: tuple[int, int] = (steps, pitches)
        self.stride: int = stride
        self.dilation: int = dilation
        inputs = steps * pitches * CHANNELS
        self.weight: nn.Parameter = nn.Parameter(torch.randn(CHANNELS, inputs) * gain * (2 / inputs) ** 0.5)
        self.bias: nn.Parameter = nn.Parameter(torch.zeros(CHANNELS))

    def forward(self, cells: Tensor) -> Tensor:
        kernel = self.weight.view(CHANNELS, *self.shape, CHANNELS).permute(0, 3, 1, 2)
        padding = (self.shape[0] // 2 * self.dilation, min(1, self.shape[1] // 2))
        return functional.conv2d(cells, kernel, self.bias, (1, self.stride), padding, (self.dilation, 1))


class Listener(nn.Module):
    """Two layers gather each semitone's three pitches. Four more look ever further in time, and at the rivals."""

    def __init__(self) -> None:
        super().__init__()
        self.fine: Layer = Layer(1, 3)
        self.coarse: Layer = Layer(3, 5, stride=3)
        self.context: nn.ModuleList = nn.ModuleList(Layer(3, 3, dilation=reach, gain=0.4) for reach in DILATIONS)
        self.rivals: nn.ModuleList = nn.ModuleList(Layer(1, 1, gain=0.1) for _ in DILATIONS)
        self.last: Layer = Layer(1, 1, gain=0.3)

    def forward(self, cells: Tensor) -> Tensor:
        """Log probabilities as (piece, voice and lead instrument, step, pitch). The last pitch is "none"."""
        cells = self.coarse(self.fine(cells).relu_()).relu_()
        for context, rivals in zip(self.context, self.rivals):
            strongest = functional.max_pool2d(cells, (1, PITCHES // 3))
            cells = cells + (context(cells) + rivals(strongest)).relu_()
        logits = self.last(cells)[:, :6].float().unflatten(1, (2, 3)).permute(0, 1, 3, 4, 2).flatten(3)
        return functional.pad(logits - 4, (0, 1)).log_softmax(-1)

    def layers(self) -> list[nn.Module]:
        """In the order of the file."""
        return [
            self.fine,
            self.coarse,
            *(layer for pair in zip(self.context, self.rivals) for layer in pair),
            self.last,
        ]

    def save(self, file: Path) -> None:
        """Each layer's weights as (step, pitch, input, output), then its biases, in little-endian half precision."""
        parts = [part.detach().t().flatten() for layer in self.layers() for part in layer.parameters()]
        torch.cat(parts).numpy().astype("<f2").tofile(file)

    @classmethod
    def load(cls, file: Path) -> "Listener":
        listener = cls()
        parts = [part for layer in listener.layers() for part in layer.parameters()]
        stored = torch.from_numpy(np.fromfile(file, "<f2").astype("f4")).split([part.numel() for part in parts])
        for part, values in zip(parts, stored):
            part.data = values.view(part.t().shape).t().contiguous()
        return listener
