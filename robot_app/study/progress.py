"""Who is done, and what each participant does next."""

from dataclasses import dataclass, field
from pathlib import Path

from robot_app.errors import UserError
from robot_app.recording import layout
from robot_app.recording.folders import session_folders
from robot_app.recording.reader import read_recording
from robot_app.study.definition import Study
from robot_app.study.orders import assign
from robot_app.study.roster import Participant


@dataclass(frozen=True)
class Visit:
    folder: Path
    participant: str
    condition: str
    pilot: bool
    ending: str


@dataclass(frozen=True)
class Standing:
    participant: Participant
    order: list[str]
    visits: list[Visit]

    @property
    def _counted(self) -> list[Visit]:
        return [visit for visit in self.visits if self.participant.pilot or not visit.pilot]

    @property
    def done(self) -> list[str]:
        return [
            visit.condition
            for visit in self._counted
            if visit.ending not in ("interrupted", "assent_refused")
        ]

    @property
    def next_condition(self) -> str | None:
        return next((condition for condition in self.order if condition not in self.done), None)

    @property
    def interrupted(self) -> Visit | None:
        return self.visits[-1] if self.visits and self.visits[-1].ending == "interrupted" else None

    @property
    def state(self) -> str:
        if self.interrupted:
            return "interrupted"
        if self.visits and self.visits[-1].ending == "assent_refused":
            return "declined"
        if not self.next_condition:
            return (
                "done"
                if all(v.ending in ("completed", "interrupted") for v in self._counted)
                else "ended early"
            )
        return f"{len(self.done)} of {len(self.order)}" if self.done else "to do"


@dataclass
class Progress:
    """Remembers what it has read, since the console asks again after every session."""

    study: Study
    damaged: dict[Path, str] = field(default_factory=dict)
    _visits: dict[tuple[Path, int], Visit] = field(default_factory=dict)

    def standings(self, roster: dict[str, Participant]) -> dict[str, Standing]:
        visits = [
            visit for folder in session_folders(self.study.sessions_folder) if (visit := self._visit(folder))
        ]
        orders = assign(self.study, roster.values(), keep=False)
        return {
            key: Standing(participant, orders[key], [visit for visit in visits if visit.participant == key])
            for key, participant in roster.items()
        }

    def _visit(self, folder: Path) -> Visit | None:
        key = folder, sum(file.stat().st_size for file in layout.log_files(folder))
        if key not in self._visits:
            try:
                recording = read_recording(folder, [layout.COMMANDS])
            except UserError as error:
                self.damaged[folder] = str(error)
                return None
            header = recording.header
            self._visits[key] = Visit(
                folder, header.participant, header.condition, header.pilot, recording.ending
            )
        return self._visits[key]
