"""The expression paper's comparisons: `python -m benchmarks.expression_paper DATA_ROOT [RUNS_FOLDER]`."""

import sys
from pathlib import Path

from benchmarks.trained import trained
from models.expression.kind import evaluate
from models.training import read_checkpoint

EPOCHS = 4
IMPROVED = "improved-alexnet"
RUNS = {
    "classic": ("alexnet", ""),
    "ce": (IMPROVED, "loss=cross-entropy"),
    "focal-1": (IMPROVED, "loss=focal focus=1"),
    "focal-2": (IMPROVED, "loss=focal focus=2"),
    "thr-0.8": (IMPROVED, "loss=thresholded threshold=0.8"),
    "thr-0.6": (IMPROVED, "loss=thresholded threshold=0.6"),
    "bad-ce": (IMPROVED, "loss=cross-entropy corrupt=0.2"),
    "bad-focal": (IMPROVED, "loss=focal focus=1 corrupt=0.2"),
    "bad-thr": (IMPROVED, "loss=thresholded threshold=0.8 corrupt=0.2"),
}


def main(data: Path, folder: Path) -> None:
    print("| Network | Settings | Validation | PublicTest | Mean recall |")
    for name, (model, settings) in RUNS.items():
        run, schedule = folder / name, ["schedule=paper"] if model == IMPROVED else []
        file = trained("expression", data, run, model, EPOCHS, [*schedule, *settings.split()])
        chosen_by, figures = (
            read_checkpoint(run / "checkpoint.pt")["progress"]["best_score"],
            evaluate(file, data, run),
        )
        print(
            f"| {model} | {settings} | {chosen_by:.1%} | {figures['accuracy']:.1%} | {figures['mean_recall']:.1%} |",
            flush=True,
        )


if __name__ == "__main__":
    main(
        Path(sys.argv[1]) / "expression/fer2013", Path(sys.argv[2] if len(sys.argv) > 2 else "runs") / "paper"
    )
