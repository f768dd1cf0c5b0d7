"""Turns the operator's choice of participant and condition into a session's plan."""

import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from robot_app.errors import UserError
from robot_app.live.session import SessionPlan
from robot_app.messages.events import OperatorActed
from robot_app.recording.reader import read_recording
from robot_app.recording.recorder import Consent
from robot_app.recording.replay import resumable, script_of
from robot_app.scripts.prepare import require_force_model
from robot_app.study.definition import open_study
from robot_app.study.freezing import freeze, protocol_of
from robot_app.study.masks import name_mask
from robot_app.study.orders import assign
from robot_app.study.progress import Progress, Standing
from robot_app.study.roster import Identity, Participant, read_key


class StudyReception:
    """Scripts and config are read once. Roster and key are read for each session, as consent can change."""

    def __init__(self, path: Path, mode: str | None) -> None:
        self._study = open_study(path)
        self.config = self._study.config(mode)
        self.sessions_folder = self._study.sessions_folder
        self._scripts = self._study.scripts(self.config)
        for script in self._scripts.values():
            require_force_model(script, self.config)
        self.first_script = next(iter(self._scripts.values()))
        self._progress = Progress(self._study)
        read_key(self._study.key_file, self._study.roster())

    def describe(self) -> dict[str, Any]:
        standings = self._progress.standings(self._study.roster()).values()
        return {
            "title": self._study.definition.title,
            "conditions": list(self._scripts),
            "participants": [
                {
                    "id": standing.participant.id,
                    "state": standing.state,
                    "condition": standing.interrupted.condition
                    if standing.interrupted
                    else standing.next_condition,
                    "pilot": standing.participant.pilot,
                    "stores": [
                        kind for kind, stored in vars(self._consent(standing.participant)).items() if stored
                    ],
                }
                for standing in standings
            ],
        }

    def admit(self, participant: str, condition: str, *, pilot: bool, resume: bool) -> SessionPlan:
        roster = self._study.roster()
        if participant not in roster or condition not in self._scripts:
            raise UserError("Choose a participant and a condition first.")
        standing = self._progress.standings(roster)[participant]
        key = read_key(self._study.key_file, roster)
        identity = key.get(participant, Identity("", ""))
        plan = SessionPlan(
            self._scripts[condition],
            self.sessions_folder,
            self._consent(standing.participant),
            needs_assent=True,
            participant=participant,
            condition=condition,
            pilot=pilot or standing.participant.pilot,
            seed=zlib.crc32(f"{self._study.definition.seed} {participant} {condition}".encode()),
            spoken_name=identity.pronunciation or identity.name,
            mask=name_mask(key, participant),
        )
        if resume:
            return self._resumed(plan, standing)
        deviations = [] if plan.pilot else self._deviations(standing, condition, roster)
        return replace(plan, opening=tuple(OperatorActed(0, "deviation", text) for text in deviations))

    def _resumed(self, plan: SessionPlan, standing: Standing) -> SessionPlan:
        if not standing.interrupted:
            raise UserError(f"{plan.participant} has no interrupted session.")
        recording = read_recording(standing.interrupted.folder)
        resumable(recording)
        header = recording.header
        plan = replace(plan, condition=header.condition, pilot=header.pilot, seed=header.seed)
        return replace(plan, script=script_of(recording), resumes=recording)

    def _deviations(self, standing: Standing, condition: str, roster: dict[str, Participant]) -> list[str]:
        assign(self._study, roster.values(), keep=True)
        version = freeze(self._study.folder, protocol_of(self._study, self.config, self._scripts))
        found = [f"protocol version {version.number}"] if version.number > 1 else []
        if condition in standing.done:
            found.append(f"condition {condition} was repeated")
        elif condition != standing.next_condition:
            found.append(f"condition {condition} in place of {standing.next_condition or 'none'}")
        return found

    def _consent(self, participant: Participant) -> Consent:
        given, wanted = participant.consent, self.config.record
        return Consent(given.events, given.video and wanted.video, given.audio and wanted.audio)
