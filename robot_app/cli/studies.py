"""`study`, `report`, `export`, `correct` and `erase`."""

import sys
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from robot_app.errors import UserError
from robot_app.files.names import unused

Sessions = Annotated[Path, typer.Argument(help="A session's folder, a folder of sessions, or a study.")]


class ResultName(StrEnum):
    answered = "answered"
    correct = "correct"
    wrong = "wrong"
    not_heard = "not_heard"
    not_understood = "not_understood"


def study(
    file: Annotated[Path, typer.Argument(help="The study file, or its folder.")],
    data_sheet: Annotated[
        bool, typer.Option("--data-sheet", help="Print the sheet for the ethics form.")
    ] = False,
) -> None:
    """Check a study and show who is done."""
    from robot_app.study import data_sheet as sheet
    from robot_app.study import freezing
    from robot_app.study.definition import open_study
    from robot_app.study.progress import Progress
    from robot_app.study.roster import read_key

    opened = open_study(file)
    config = opened.config()
    scripts = opened.scripts(config)
    roster = opened.roster()
    read_key(opened.key_file, roster)
    if data_sheet:
        print(*sheet.data_sheet(opened, config, scripts, roster), sep="\n")
        return
    progress = Progress(opened)
    standings = progress.standings(roster)
    rows = [("Participant", "State", "Consent", "Order")] + [
        (
            f"{key} (pilot)" if standing.participant.pilot else key,
            standing.state,
            ", ".join(kind for kind, given in vars(standing.participant.consent).items() if given) or "none",
            " > ".join(
                f"{condition} (done)" if condition in standing.done else condition
                for condition in standing.order
            ),
        )
        for key, standing in standings.items()
    ]
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    counted = [standing for standing in standings.values() if not standing.participant.pilot]
    print(f"{opened.definition.title}: {sum(not s.next_condition for s in counted)} of {len(counted)} done\n")
    print(*("".join(map(str.ljust, row, widths)).rstrip() for row in rows), sep="\n")
    if changes := freezing.changes_since_frozen(opened.folder, freezing.protocol_of(opened, config, scripts)):
        print(
            f"\nChanged since the protocol was frozen; the next session logs it as a deviation: {', '.join(changes)}"
        )
    _exit_after(list(progress.damaged.values()))


def report(
    path: Sessions,
    out: Annotated[Path | None, typer.Option(help="The page to write.", show_default="in PATH")] = None,
) -> None:
    """Write one HTML page: timeline, trials, response times, who decided, deviations."""
    from robot_app.files.names import replace_file
    from robot_app.reports import page
    from robot_app.reports.batch import batch_at

    batch = batch_at(path)
    target = _new(out, batch.root / "report.html")
    if batch.folders == [batch.root]:
        html = page.session_page(batch.root)
    else:
        title = batch.study.definition.title if batch.study else f"Sessions in {batch.root.resolve().name}"
        html = page.study_page(
            title, list(batch.each(page.section, "Reading")), batch.versions, batch.failures
        )
    replace_file(target, html.encode())
    print(f"Wrote {target}")
    _exit_after(batch.failures)


def export(
    path: Sessions,
    out: Annotated[Path | None, typer.Option(help="A new folder to write.", show_default="in PATH")] = None,
) -> None:
    """Write tidy CSV with a codebook, ELAN files, and any stored video and sound."""
    from robot_app.reports.batch import batch_at
    from robot_app.reports.export import export as write_all

    batch = batch_at(path)
    target = _new(out, batch.root / f"export-{datetime.now():%Y-%m-%d}")
    write_all(batch, target)
    print(f"Wrote {target}")
    _exit_after(batch.failures)


def correct(
    session: Annotated[Path, typer.Argument(help="One session's folder.")],
    trial: Annotated[int, typer.Option(help="Its number in the report.")],
    reason: Annotated[str, typer.Option(help="Why.")],
    result: ResultName | None = None,
    answer: str | None = None,
    exclude: Annotated[bool | None, typer.Option("--exclude/--include")] = None,
) -> None:
    """Correct or exclude a trial afterwards. The original is kept."""
    from robot_app.reports.account import read_account
    from robot_app.reports.corrections import Correction, add_correction
    from robot_app.study.masks import mask_for_session

    session = session.parent if session.is_file() else session
    account = read_account(session)
    if trial not in (logged.logged.number for logged in account.trials):
        raise UserError(f"This session has no trial {trial}.", f"It has {len(account.trials)}.")
    if result is None and answer is None and exclude is None:
        raise UserError("There is nothing to change.", "Give --result, --answer or --exclude.")
    mask = mask_for_session(session, account.header.participant)
    add_correction(
        session, Correction(trial, mask.apply(reason), result, answer and mask.apply(answer), exclude)
    )
    print(f"Trial {trial} is corrected. New reports and exports show it, with the original.")


def erase(
    path: Annotated[Path, typer.Argument(help="A study, or a folder of sessions.")],
    participant: Annotated[str, typer.Argument(help="Their id.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Remove a participant from recordings, roster, key file, reports and exports."""
    from robot_app.recording.layout import checked_participant
    from robot_app.reports.erasure import removals

    found = removals(path, checked_participant(participant))
    if not found:
        raise UserError(
            f"Nothing in {path} belongs to '{participant}'.", "Check the id, with its leading zeros."
        )
    if not yes:
        print("This removes, for good:", *(f"  {removal.what}" for removal in found), sep="\n")
        typer.confirm("Go on?", abort=True)
    for removal in found:
        removal.do()
        print(f"Removed {removal.what}")
    print("Copies outside this folder, such as backups, are yours to remove.")


def _new(asked: Path | None, default: Path) -> Path:
    if asked and asked.exists():
        raise UserError(f"{asked} exists already.", "Remove it, or give another name.")
    return asked or unused(default)


def _exit_after(failures: list[str]) -> None:
    for failure in failures:
        print(f"Left out: {failure}", file=sys.stderr)
    raise typer.Exit(UserError.exit_status if failures else 0)
