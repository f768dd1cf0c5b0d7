"""One self-contained HTML page for a session or a study."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from robot_app.reports.account import Account, read_account, response_times_s, totals
from robot_app.study.freezing import Version

TEMPLATES = Path(__file__).parent / "templates"
RESPONSE_BIN_S = 0.5
RESPONSE_BINS = 16


@dataclass(frozen=True)
class Section:
    """A session as a study's page needs it, drawn where it was read."""

    account: Account
    html: str


def session_page(folder: Path, *, pictures: bool = False) -> str:
    """With `pictures` the page asks its server for the frame at the scrubbed time."""
    account = read_account(folder)
    return _render("session.html", title=f"Session {account.name}", account=account, pictures=pictures)


def section(folder: Path) -> Section:
    account = read_account(folder)
    return Section(replace(account, lines=[], tiers={}, forces=[]), _render("section.html", account=account))


def study_page(
    title: str, sections: Sequence[Section], versions: Sequence[Version], failures: Sequence[str]
) -> str:
    accounts = [part.account for part in sections]
    groups: dict[str, list[Account]] = {}
    for account in accounts:
        if not account.header.pilot:
            groups.setdefault(account.header.condition or "all", []).append(account)
    conditions = [
        (name, len(members), totals(t for a in members for t in a.trials), _histogram(members))
        for name, members in sorted(groups.items())
    ]
    parts = [(part.account, Markup(part.html)) for part in sections]
    return _render(
        "study.html", title=title, parts=parts, conditions=conditions, versions=versions, failures=failures
    )


def _histogram(accounts: Sequence[Account]) -> list[int]:
    counts = [0] * RESPONSE_BINS
    for response_s in response_times_s(trial for account in accounts for trial in account.trials):
        counts[min(max(int(response_s / RESPONSE_BIN_S), 0), RESPONSE_BINS - 1)] += 1
    return counts


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["clock"] = lambda t: f"{int(t // 60)}:{int(t % 60):02}"
    environment.filters["words"] = lambda name: str(name).replace("_", " ")
    script = (TEMPLATES / "scrub.js").read_text()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    environment.globals.update(script=Markup(script), script_hash=digest, bin_s=RESPONSE_BIN_S)
    return environment


def _render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)
