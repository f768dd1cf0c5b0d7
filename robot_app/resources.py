"""Where the shipped YAML and weights are, in a checkout or an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

BEHAVIORS = _ROOT / "behaviors"
CONFIG = _ROOT / "config"
DIALOGUES = _ROOT / "dialogues"
WEIGHTS = _ROOT / "models" / "weights"
