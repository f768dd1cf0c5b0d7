"""One thing that `doctor` looked at."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["ok", "warn", "FAIL"]


@dataclass(frozen=True)
class Diagnosis:
    topic: str
    verdict: Verdict
    finding: str
    remedy: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict:5}{self.topic:13}{self.finding}"
        return f"{line}\n{'':18}{self.remedy}" if self.remedy and self.verdict != "ok" else line


def judged(topic: str, good: bool, finding: str, remedy: str, otherwise: Verdict = "warn") -> Diagnosis:
    return Diagnosis(topic, "ok" if good else otherwise, finding, remedy)
