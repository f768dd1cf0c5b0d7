"""Chooses the one person whom the robot attends to."""

import math
from collections.abc import Sequence

from robot_app.perception.tracker import Track

SETTLE_S = 0.3
MAX_SETTLED_WIDTHS_PER_S = 1.2


class PartnerChoice:
    """The partner stays the partner until their track ends, whoever else comes nearer.

    With `keep_bystanders_out`, someone who was seen beside the partner never takes their place
    unless the operator says so.
    """

    def __init__(self, *, keep_bystanders_out: bool) -> None:
        self._keep_bystanders_out = keep_bystanders_out
        self._bystanders: set[int] = set()
        self._id: int | None = None

    def choose(self, face_id: int) -> None:
        self._id = face_id

    def update(self, tracks: Sequence[Track]) -> Track | None:
        partner = next((track for track in tracks if track.id == self._id), None)
        if partner is None:
            settled = [track for track in tracks if _settled(track) and track.id not in self._bystanders]
            partner = max(settled, key=_prominence, default=None)
            self._id = partner.id if partner else None
        if partner and partner.visible and self._keep_bystanders_out:
            self._bystanders = {track.id for track in tracks if track is not partner}
        return partner


def _settled(track: Track) -> bool:
    """Someone walking past has not come to talk."""
    widths_per_s = math.hypot(*track.velocity_px_s) / track.face.size
    return (
        track.visible
        and track.frame.t - track.first_seen_t >= SETTLE_S
        and widths_per_s < MAX_SETTLED_WIDTHS_PER_S
    )


def _prominence(track: Track) -> float:
    off_centre = abs(track.face.centre[0] / track.frame.width - 0.5)
    return float(track.face.size * (1 - off_centre))
