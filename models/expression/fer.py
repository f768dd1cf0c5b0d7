"""FER2013's faces, with their original labels or the FER+ votes."""

import bz2
import csv
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from robot_app.errors import BadFile, Problem, UserError
from robot_app.labels import EXPRESSIONS

SIDE = 48
FER2013_LABELS = ("anger", "disgust", "fear", "happiness", "sadness", "surprise", "neutral")
USAGES = ("Training", "PublicTest", "PrivateTest")
VALIDATION_ONE_IN = 14


@dataclass(frozen=True)
class Faces:
    labels: tuple[str, ...]
    pixels: NDArray[np.uint8]
    votes: NDArray[np.float32]
    """Per face, each label's share of the votes. What is missing from 1 went to "unknown"."""

    def __len__(self) -> int:
        return len(self.pixels)

    def where(self, keep: NDArray[np.bool_]) -> "Faces":
        return Faces(self.labels, self.pixels[keep], self.votes[keep])

    def with_majority(self) -> "Faces":
        return self.where(self.votes.max(axis=1) > 0.5)

    def truth(self) -> NDArray[np.intp]:
        return np.asarray(self.votes.argmax(axis=1))

    def checksum(self) -> int:
        return zlib.crc32(self.fingerprints().tobytes() + self.votes.tobytes())

    def fingerprints(self) -> NDArray[np.int64]:
        return np.array([zlib.crc32(face.tobytes()) for face in self.pixels])


@dataclass(frozen=True)
class Splits:
    train: Faces
    validation: Faces
    test: Faces


def is_fer(folder: Path) -> bool:
    return any(folder.glob("fer2013.csv*"))


def read_fer(folder: Path, *, plus: bool) -> Splits:
    """Validation is a fixed part of Training; the test set is PublicTest."""
    pixels, original, usage = _read_faces(min(folder.glob("fer2013.csv*")))
    if plus:
        faces = Faces(EXPRESSIONS, pixels, _read_votes(folder / "fer2013new.csv", len(pixels)))
    else:
        faces = Faces(FER2013_LABELS, pixels, np.eye(len(FER2013_LABELS), dtype=np.float32)[original])
    # Splitting on the picture's content keeps its copies on one side.
    held_out = faces.fingerprints() % VALIDATION_ONE_IN == 0
    usable = (usage == "Training") & (faces.votes.sum(axis=1) >= 0.5)
    for label, votes in zip(faces.labels, faces.votes[usable].sum(axis=0), strict=True):
        if not votes:
            raise UserError(f"{folder}: the class '{label}' has no training faces.")
    return Splits(
        faces.where(usable & ~held_out),
        faces.where(usable & held_out).with_majority(),
        faces.where(usage == "PublicTest").with_majority(),
    )


def _rows(path: Path, columns: tuple[str, ...]) -> Iterator[tuple[int, list[str]]]:
    opener = bz2.open if path.suffix == ".bz2" else open
    with opener(path, "rt", encoding="utf-8-sig", errors="replace", newline="") as stream:
        reader = csv.DictReader(stream, restval="")
        if missing := [column for column in columns if column not in (reader.fieldnames or ())]:
            raise BadFile(Problem(str(path), 1, f"The header lacks the column '{missing[0]}'."))
        for row in reader:
            yield reader.line_num, [row[column].strip() for column in columns]


def _read_faces(path: Path) -> tuple[NDArray[np.uint8], NDArray[np.intp], NDArray[np.str_]]:
    faces, labels, usages = [], [], []
    for line, (label, pixels, usage) in _rows(path, ("emotion", "pixels", "Usage")):
        values = np.fromstring(pixels if pixels.replace(" ", "").isdecimal() else "", np.int64, sep=" ")
        if values.size != SIDE * SIDE or values.max() > 255:
            raise BadFile(Problem(str(path), line, f"A face must be {SIDE * SIDE} numbers from 0 to 255."))
        if not label.isdecimal() or int(label) >= len(FER2013_LABELS):
            raise BadFile(Problem(str(path), line, f"Unknown label '{label}'.", "FER2013 has labels 0 to 6."))
        if usage not in USAGES:
            raise BadFile(Problem(str(path), line, f"Unknown usage '{usage}'.", f"Use {', '.join(USAGES)}."))
        faces.append(values.astype(np.uint8).reshape(SIDE, SIDE))
        labels.append(int(label))
        usages.append(usage)
    if not faces:
        raise BadFile(Problem(str(path), 1, "The file has no faces."))
    return np.stack(faces), np.array(labels), np.array(usages)


def _read_votes(path: Path, faces: int) -> NDArray[np.float32]:
    rows = []
    for line, counts in _rows(path, (*EXPRESSIONS, "unknown", "NF")):
        if not all(count.isdecimal() for count in counts):
            raise BadFile(Problem(str(path), line, "Votes must be whole numbers."))
        rows.append([int(count) for count in counts])
    if len(rows) != faces:
        raise UserError(f"{path} has {len(rows)} rows for {faces} faces.", "They are joined row by row.")
    votes = np.array(rows, np.float32)
    votes[votes == 1] = 0  # the FER+ protocol takes a lone vote for a slip
    return np.asarray(votes[:, : len(EXPRESSIONS)] / votes.sum(axis=1, keepdims=True).clip(min=1))
