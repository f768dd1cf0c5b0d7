"""Name masks from a study's key file."""

from pathlib import Path

from robot_app.live.masking import NameMask
from robot_app.study.definition import study_around
from robot_app.study.roster import Identity, read_key


def name_mask(key: dict[str, Identity], participant: str) -> NameMask:
    own = key.get(participant, Identity("", ""))
    others = [identity.name for who, identity in key.items() if who != participant]
    return NameMask([own.name], others, own.pronunciation)


def mask_for_session(folder: Path, participant: str) -> NameMask:
    """Outside a study no names are known."""
    if not (study := study_around(folder)):
        return NameMask()
    return name_mask(read_key(study.key_file, study.roster()), participant)
