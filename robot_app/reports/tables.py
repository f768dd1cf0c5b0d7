"""The exported tables: their columns, which are also the codebook, and their rows."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from robot_app.labels import EXPRESSIONS
from robot_app.reports.account import Account

Row = Mapping[str, object]

ENCODING = "utf-8-sig"  # the mark is how a spreadsheet knows
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")

_WHO = {
    "participant": "The pseudonym. Read it as text, to keep leading zeros.",
    "session": "The session's folder.",
    "condition": "The study's condition.",
    "pilot": "1 for a pilot session.",
}
COLUMNS = {
    "trials": _WHO
    | {
        "trial": "Its number in the session.",
        "time_s": "When it was decided, in seconds from the session's start.",
        "dialogue": "Its dialogue. Those under rules/ are the robot's questions about stopping or leaving.",
        "step": "Its step.",
        "used_from": "The steps whose `use` led to its dialogue, which tells a pre-test from a post-test.",
        "item": "The loop's item, or the trial's own name.",
        "result": "answered (a question), correct or wrong (a trial), not_heard, not_understood, skipped, "
        "interrupted, or unobserved (no answer came while the child was out of sight, "
        "or the robot could not hear or read force).",
        "answer": "A question's answer, or what the child said or did in a trial. For a pose, its score from 0 to 1; "
        "for a press, its newtons.",
        "prompts": "How many prompts followed the instruction.",
        "attempts": "The result of the instruction and of each prompt, separated by spaces.",
        "decided_by": "sensor, operator or timeout.",
        "via": "How the answer came: word, touch, gesture, expression, cue, pose, press, nothing or operator.",
        "response_s": "From the end of the last prompt to the answer's capture, or to the operator's click. "
        "Negative if the child answered early; empty if there was no answer or it was already showing.",
        "excluded": "1 if it was excluded afterwards.",
        "correction": "The reason for a later correction or exclusion.",
        "original_result": "The result as it was logged.",
        "original_answer": "The answer as it was logged.",
    },
    "frames": _WHO
    | {
        "time_s": "When the frame was taken.",
        "faces": "How many faces were seen.",
        "partner_visible": "1 if the partner's face was seen.",
        "expression": "The partner's smoothed expression, or unsure. Empty where expressions are not read.",
        **{f"p_{name}": f"The model's smoothed probability of {name}." for name in EXPRESSIONS},
        "smile": "1 if a smile was visible.",
        "open_mouth": "1 if the mouth was open.",
        "looking": "look_at_robot, or look_left or look_right from the child's own side. Head direction, not gaze.",
        "gestures": "Gestures that fired at this frame, separated by spaces.",
    },
    "children": _WHO
    | {
        "started": "Local time, in ISO 8601.",
        "duration_s": "The session's length.",
        "ending": "completed, ended_by_script, assent_refused, operator, stuck or interrupted.",
        "questions": "Questions and trials, without excluded ones and those under rules/.",
        **{
            name: f"How many of those ended {name}."
            for name in ("correct", "wrong", "not_heard", "not_understood", "unobserved")
        },
        **{f"by_{name}": f"How many were decided by {name}." for name in ("sensor", "operator", "timeout")},
        "median_response_s": "Over answers that sensors caught.",
        "in_view_s": "Time with the partner's face seen.",
        "looking_s": "Time with the head towards the robot. Empty if gestures were off.",
        "smiling_s": "Time with a visible smile. Empty if gestures were off.",
        "missing_share": "The share of the session with no frame, or no partner's face in it.",
        "deviations": "How many rows it has in deviations.csv.",
    },
    "force": _WHO
    | {
        "time_s": "When the reading changed. It holds until the next row.",
        "force_n": "Newtons, as the force model reads them. Empty where there is no reading.",
    },
    "presses": _WHO
    | {
        "time_s": "When the press began.",
        "duration_s": "How long it lasted.",
        "peak_n": "Its peak, in newtons.",
    },
    "deviations": _WHO | {"time_s": "When.", "kind": "What kind.", "detail": "More about it."},
    "notes": _WHO
    | {"time_s": "When.", "kind": "note, or marker for a flash and beep.", "detail": "The note."},
}


def who(account: Account) -> dict[str, object]:
    header = account.header
    return {
        "participant": header.participant,
        "session": account.name,
        "condition": header.condition,
        "pilot": header.pilot,
    }


def trial_rows(account: Account) -> Iterator[Row]:
    for trial in account.trials:
        logged = trial.logged
        yield (
            who(account)
            | vars(logged)
            | vars(trial)
            | {
                "trial": logged.number,
                "time_s": trial.t,
                "prompts": trial.prompts,
                "attempts": " ".join(logged.attempts),
                "original_result": logged.result,
                "original_answer": logged.answer,
            }
        )


def frame_row(account: Account, percept: dict[str, Any]) -> dict[str, object]:
    partner, conduct = percept["partner"], percept["conduct"]
    row = who(account) | {"time_s": percept["t"], "faces": len(percept["faces"])}
    row |= {
        "partner_visible": bool(partner and partner["visible"]),
        "gestures": " ".join(conduct["gestures"]),
    }
    if row["partner_visible"]:
        scores: dict[str, float] = next(
            (face["scores"] for face in percept["faces"] if face["id"] == partner["id"]), {}
        )
        row |= {"expression": partner["expression"]} | {f"p_{name}": p for name, p in scores.items()}
        if account.header.config["perception"]["gestures"]:
            row |= {cue: cue in conduct["cues"] for cue in ("smile", "open_mouth")} | {
                "looking": conduct["looking"]
            }
    return row


def cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip(" ").startswith(FORMULA_STARTS) else value
    return int(value) if isinstance(value, bool) else value


def write_rows(file: IO[str], columns: Iterable[str], rows: Iterable[Row]) -> None:
    names = list(columns)
    csv.writer(file).writerows([cell(row.get(name)) for name in names] for row in rows)


@contextmanager
def new_table(path: Path, columns: Sequence[str]) -> Iterator[IO[str]]:
    with path.open("x", encoding=ENCODING, newline="") as file:
        csv.writer(file).writerow(map(cell, columns))
        yield file


def write_codebook(path: Path, columns: Mapping[str, Mapping[str, str]]) -> None:
    with new_table(path, ["table", "column", "meaning"]) as file:
        for table, meanings in columns.items():
            csv.writer(file).writerows(map(cell, (f"{table}.csv", *entry)) for entry in meanings.items())
