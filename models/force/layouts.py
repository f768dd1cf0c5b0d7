"""Finds the recordings in a folder: videos with a force table, the papers' folders, or a robot finger's."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from models.force.force_log import Floats, ForceLog, number_at, read_force_log
from robot_app.errors import BadFile, Problem, UserError
from robot_app.files.media import VIDEO_SUFFIXES, Pixels, read_image, read_video
from robot_app.files.table import read_table
from robot_app.files.yaml_file import read_bytes

INDEX = "index.csv"
FACTS = ("object", "light", "angle")
PAPERS_FPS = 149
_PAPERS_FOLDER = re.compile(r"(?P<object>.+)_(?P<angle>\d+)_(?P<light>\d+)")


@dataclass(frozen=True, eq=False)
class Recording:
    name: str
    facts: dict[str, str]
    """Its object, and its light and angle where the data names them."""
    log: ForceLog
    video: Path | None = None
    images: list[Path] = field(default_factory=list)
    own_times_s: list[float] = field(default_factory=list)
    """Replaces the video's clock."""

    @property
    def fingerprint(self) -> int:
        """Tells it from a recording of the same name in another folder."""
        return zlib.crc32(Path(self.name).name.encode() + np.abs(self.log.forces_n).round(2).tobytes())

    def frames(self) -> Iterator[tuple[float, Pixels]]:
        timed = (
            read_video(self.video)
            if self.video
            else ((row / PAPERS_FPS, read_image(path)) for row, path in enumerate(self.images))
        )
        for row, (t, rgb) in enumerate(timed):
            yield self.own_times_s[row] if row < len(self.own_times_s) else t, rgb

    def forces_n(self, frame_times_s: Floats) -> Floats:
        return self.log.at(frame_times_s, self.video.name if self.video else self.name)


def find_recordings(folder: Path) -> list[Recording]:
    """Pressing comes out positive, whichever way the sensor counts it."""
    files = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    index = _read_index(folder / INDEX) if (folder / INDEX).is_file() else {}
    found = []
    for path in files:
        name = path.relative_to(folder).with_suffix("").as_posix()
        if path.name == "test.txt" and (named := _PAPERS_FOLDER.fullmatch(path.parent.name)):
            found.append(_from_papers(path, folder, named.groupdict()))
        elif path.suffix.lower() not in VIDEO_SUFFIXES or index.get(name, {}).get("suspect") == "1":
            continue
        elif path.with_name("finger_force.txt").is_file():
            found.append(_from_finger(path, folder))
        else:
            listed = {fact: value for fact in FACTS if (value := index.get(name, {}).get(fact))}
            facts = {"object": re.sub(r"[ _-]*\d+$", "", path.stem) or "object"} | listed
            found.append(Recording(name, facts, read_force_log(_table_beside(path)), path))
    if not found:
        raise UserError(f"{folder} holds no recordings.", "Put each NAME.mp4 there with its NAME.csv.")
    if sum(recording.log.forces_n.sum() for recording in found) < 0:
        return [replace(each, log=replace(each.log, forces_n=-each.log.forces_n)) for each in found]
    return found


def _read_index(path: Path) -> dict[str, dict[str, str]]:
    table = read_table(path, ["clip"])
    index = {}
    for row in table.rows:
        clip = Path(row.cells["clip"].replace("\\", "/"))
        index[(clip.with_suffix("") if clip.suffix.lower() in VIDEO_SUFFIXES else clip).as_posix()] = (
            row.cells
        )
    return index


def _table_beside(video: Path) -> Path:
    for suffix in (".csv", ".CSV", ".tsv", ".xlsx"):
        if video.with_suffix(suffix).is_file():
            return video.with_suffix(suffix)
    raise UserError(f"{video} has no {video.stem}.csv beside it.", "Add its forces, or move the video away.")


def _columns(path: Path, wanted: dict[int, str]) -> tuple[list[int], Floats]:
    """Numbers from a file with no header, and the line of each row."""
    lines, rows = [], []
    for line, text in enumerate(read_bytes(path).decode("utf-8-sig", "replace").splitlines(), 1):
        if text.strip():
            cells = dict(enumerate(re.split(r"\s*,\s*|\s+", text.strip())))
            lines.append(line)
            rows.append([number_at(cells.get(at, ""), str(path), line, what) for at, what in wanted.items()])
    if not rows:
        raise BadFile(Problem(str(path), 1, "The file has no forces."))
    return lines, np.array(rows).T


def _folder_name(file: Path, root: Path) -> str:
    return file.parent.relative_to(root).as_posix()


def _from_papers(path: Path, root: Path, facts: dict[str, str]) -> Recording:
    lines, (numbers, forces_n) = _columns(path, {0: "picture's number", 1: "force"})
    order = np.argsort(numbers, kind="stable")
    images = [path.with_name(f"{numbers[row]:.0f}.jpg") for row in order]
    for row, image, before in zip(order, images, [None, *images], strict=False):
        if image == before or not image.is_file():
            cause = f"{image.name} is listed twice." if image == before else f"There is no {image.name}."
            raise BadFile(Problem(str(path), lines[row], cause, "Remove the row."))
    log = ForceLog(str(path), [lines[row] for row in order], forces_n[order])
    return Recording(_folder_name(path, root), facts, log, images=images)


def _from_finger(video: Path, root: Path) -> Recording:
    path = video.with_name("finger_force.txt")
    lines, (times_s, forces_n) = _columns(path, {0: "time", 3: "force"})
    name, facts = _folder_name(video, root), {"object": video.parent.name.split("_")[0]}
    log = ForceLog(str(path), lines, forces_n)
    return Recording(name, facts, log, video, own_times_s=(times_s - times_s[0]).tolist())
