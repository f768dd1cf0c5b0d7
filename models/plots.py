"""The plots that training and evaluation draw."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from models.metrics import Classes, Floats


def draw_learning_curve(history: Sequence[dict[str, float]], path: Path) -> None:
    figure = Figure((8, 3.2), layout="constrained")
    for axes, key, title in zip(
        figure.subplots(1, 2), ("loss", "validation"), ("Training loss", "Validation score"), strict=True
    ):
        axes.plot(range(1, len(history) + 1), [epoch[key] for epoch in history], marker=".")
        axes.set(title=title, xlabel="Epoch")
    figure.savefig(path, dpi=120)


def draw_confusion(counts: Classes, labels: Sequence[str], path: Path) -> None:
    side = max(5.0, 2 + 0.35 * len(labels))
    figure = Figure((side, side), layout="constrained")
    axes = figure.subplots()
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for row, column in np.argwhere(counts):
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(column, row, str(counts[row, column]), ha="center", va="center", color=colour, size=8)
    axes.set_xticks(range(len(labels)), labels, rotation=60, ha="right", parse_math=False)
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set(xlabel="Predicted", ylabel="True")
    figure.savefig(path, dpi=120)


def draw_calibration(claimed: Floats, achieved: Floats, share: Floats, path: Path) -> None:
    figure = Figure((4.5, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":", label="Perfectly calibrated")
    axes.plot(claimed, achieved, marker="o", label="Accuracy")
    axes.bar(claimed, share, width=0.04, alpha=0.3, label="Share of examples")
    axes.set(xlabel="Confidence", xlim=(0, 1.02), ylim=(0, 1.02))
    axes.legend()
    figure.savefig(path, dpi=120)
