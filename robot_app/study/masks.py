"""Name masks from a study's key file."""

from pathlib import Path

from robot_app.live.masking import NameMask
from robot_app.study.definition import study_at
from robot_app.study.roster import Identity, read_key, read_roster


def name_mask(key: dict[str, Identity], participant: str) -> NameMask:
    names = {who: (identity.name, identity.pronunciation) for who, identity in key.items()}
    return NameMask(names.pop(participant, ()), (name for both in names.values() for name in both))


def mask_for_session(folder: Path, participant: str) -> NameMask:
    """Outside a study no names are known."""
    if not (study := study_at(folder.resolve().parent.parent)):
        return NameMask()
    roster = read_roster(study.roster_file, list(study.definition.conditions))
    return name_mask(read_key(study.key_file, roster), participant)
