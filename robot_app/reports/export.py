"""Writes tidy tables, ELAN files and videos into a new folder."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from robot_app.recording import layout
from robot_app.recording.folders import PRIVATE
from robot_app.recording.reader import read_recording
from robot_app.recording.recorder import Consent
from robot_app.reports import tables
from robot_app.reports.account import Account, account_of
from robot_app.reports.annotations import write_annotations
from robot_app.reports.batch import Batch
from robot_app.study.masks import name_mask
from robot_app.study.roster import read_key

CODEBOOK = "codebook.csv"
LONGEST_FRAME_S = 0.5
"""A frame stands for the time until the next, up to this much."""


@dataclass(frozen=True)
class _Exported:
    account: Account
    frames_file: Path
    measures: dict[str, object]


def export_folders(root: Path) -> list[Path]:
    return sorted(file.parent for file in root.rglob(CODEBOOK) if file.with_name("children.csv").exists())


def export(batch: Batch, out: Path) -> None:
    mask = name_mask(read_key(batch.study.key_file, batch.roster) if batch.study else {}, "")
    details = {
        key: {f"roster_{column}": mask.apply(cell) for column, cell in entry.details.items()}
        for key, entry in batch.roster.items()
    }
    consents = {key: entry.consent for key, entry in batch.roster.items()}
    columns = dict(tables.COLUMNS)
    columns["children"] = columns["children"] | {
        name: "From the roster." for own in details.values() for name in own
    }
    out.mkdir(PRIVATE, parents=True)
    (out / "elan").mkdir()
    with ExitStack() as stack:
        files = {
            name: stack.enter_context(tables.new_table(out / f"{name}.csv", list(own)))
            for name, own in columns.items()
        }
        tables.write_codebook(out / CODEBOOK, columns)
        changes = (
            {"kind": "protocol_change", "detail": f"version {v.number}, {v.frozen}: {', '.join(v.changes)}"}
            for v in batch.versions[1:]
        )
        tables.write_rows(files["deviations"], columns["deviations"], changes)
        for exported in batch.each(partial(_export_session, out, consents), "Exporting"):
            for name, rows in _rows(exported, details.get(exported.account.header.participant, {})):
                tables.write_rows(files[name], columns[name], rows)
            with exported.frames_file.open(newline="", encoding="utf-8") as frames:
                shutil.copyfileobj(frames, files["frames"])
            exported.frames_file.unlink()


def _rows(exported: _Exported, details: dict[str, str]) -> Iterator[tuple[str, list[tables.Row]]]:
    account = exported.account
    who = tables.who(account)
    yield "trials", list(tables.trial_rows(account))
    for name, remarks in (("deviations", account.deviations), ("notes", account.notes)):
        yield name, [who | {"time_s": r.t, "kind": r.kind, "detail": r.text} for r in remarks]
    yield "force", [who | {"time_s": read.t, "force_n": read.force_n} for read in account.forces]
    presses = (
        {"time_s": round(p.t - p.age_s, 3), "duration_s": p.age_s, "peak_n": p.peak_n}
        for p in account.presses
    )
    yield "presses", [who | press for press in presses]
    facts = {"started": account.header.started, "duration_s": account.duration_s, "ending": account.ending}
    figures = vars(account.totals) | exported.measures | {"deviations": len(account.deviations)}
    yield "children", [who | facts | figures | details]


def _export_session(out: Path, consents: dict[str, Consent], folder: Path) -> _Exported:
    recording = read_recording(folder, layout.STORY_TOPICS)
    account = account_of(recording)
    rows = [tables.frame_row(account, percept) for percept in recording.percepts()]
    write_annotations(
        recording, account, out / "elan", consents.get(account.header.participant, Consent(True, True, True))
    )
    # Through a file, so that finished sessions do not pile up in memory behind a slow one.
    frames_file = out / "elan" / f"{account.name}.part"
    with frames_file.open("w", newline="", encoding="utf-8") as frames:
        tables.write_rows(frames, tables.COLUMNS["frames"], rows)
    account.lines, account.tiers = [], {}
    return _Exported(account, frames_file, _measures(account, rows))


def _measures(account: Account, rows: list[dict[str, Any]]) -> dict[str, object]:
    times: list[float] = [row["time_s"] for row in rows]
    end_s = max([account.duration_s, *times[-1:]])
    lengths_s = [
        min(after - t, LONGEST_FRAME_S) for t, after in zip(times, [*times[1:], end_s], strict=False)
    ]

    def seconds(column: str, value: object) -> float:
        return round(sum(s for s, row in zip(lengths_s, rows, strict=True) if row.get(column) == value), 2)

    in_view_s = seconds("partner_visible", True)
    measures: dict[str, object] = {
        "in_view_s": in_view_s,
        "missing_share": round(1 - in_view_s / end_s, 3) if end_s else 1,
    }
    if account.header.config["perception"]["gestures"]:
        measures |= {"looking_s": seconds("looking", "look_at_robot"), "smiling_s": seconds("smile", True)}
    return measures
