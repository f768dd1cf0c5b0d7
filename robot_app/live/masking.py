"""Keeps names out of typed text before it becomes an event."""

import re
import unicodedata
from collections.abc import Iterable

OTHER_NAME = "[name]"
_PLAIN = str.maketrans("łøđıħ\u2019\u02bc`", "lodih'''")


def _bare(text: str) -> str:
    """One character for each of the text's, without case or accents, since people type Zoe for Zoé."""
    return "".join(unicodedata.normalize("NFD", character.lower())[0] for character in text).translate(_PLAIN)


class NameMask:
    def __init__(self, own: Iterable[str] = (), others: Iterable[str] = (), pronunciation: str = "") -> None:
        """The partner's own names become {name}, which the robot can still say."""
        own_forms = _forms(own) | {_bare(pronunciation)} - {""}
        self._replacements = dict.fromkeys(_forms(others), OTHER_NAME) | dict.fromkeys(own_forms, "{name}")
        # Scripts without spaces have no word boundaries to look for.
        patterns = (
            re.escape(form) if ord(form[0]) > 0x2E80 else rf"(?<![^\W_]){re.escape(form)}(?![^\W_])"
            for form in sorted(self._replacements, key=len, reverse=True)
        )
        self._pattern = re.compile("|".join(patterns) or "(?!)")

    def apply(self, text: str, *, others: bool = True) -> str:
        text = " ".join(unicodedata.normalize("NFC", text).split())
        for found in reversed(list(self._pattern.finditer(_bare(text)))):
            if others or self._replacements[found[0]] != OTHER_NAME:
                text = text[: found.start()] + self._replacements[found[0]] + text[found.end() :]
        return text


def _forms(names: Iterable[str]) -> set[str]:
    whole = [" ".join(_bare(unicodedata.normalize("NFC", name)).split()) for name in names]
    parts = [part for name in whole for part in re.findall(r"[\w']{2,}", name)]
    return {form for form in (*whole, *parts) if form}
