"""What body tracking is told of a frame. Tracks change as they are followed; this copy can cross threads."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from robot_app.perception.frame import Frame
from robot_app.perception.mediapipe_models import Body, Detection
from robot_app.perception.tracker import Track

SAME_HEAD_WIDTHS = 1.0


@dataclass(frozen=True, eq=False)
class Scene:
    frame: Frame
    partner_id: int | None
    partner_face: Detection | None
    """Where it is, or where it was last if it is not visible."""
    partner_visible: bool
    other_faces: tuple[Detection, ...]

    @classmethod
    def of(cls, frame: Frame, partner: Track | None, tracks: Sequence[Track]) -> "Scene":
        others = tuple(track.expected_in(frame) for track in tracks if track is not partner)
        if partner is None:
            return cls(frame, None, None, False, others)
        return cls(frame, partner.id, partner.expected_in(frame), partner.visible, others)

    def is_partner(self, body: Body) -> bool:
        return self._nearest_face(body) is self.partner_face is not None

    def is_bystander(self, body: Body) -> bool:
        return self._nearest_face(body) in self.other_faces

    def _nearest_face(self, body: Body) -> Detection | None:
        faces = [face for face in (self.partner_face, *self.other_faces) if face]
        near = [face for face in faces if math.dist(face.centre, body.head) < SAME_HEAD_WIDTHS * face.size]
        return min(near, key=lambda face: math.dist(face.centre, body.head), default=None)
