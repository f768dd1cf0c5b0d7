"""Everything that is read from the partner's face: cues, head gestures and head direction."""

from robot_app.messages.percepts import Conduct
from robot_app.perception.conduct.cues import Cues
from robot_app.perception.conduct.face_points import measure
from robot_app.perception.conduct.head import HeadDirection, HeadGestures, HeadPose
from robot_app.perception.frame import Frame
from robot_app.perception.mediapipe_models import FaceMesh
from robot_app.perception.tracker import Track

MIN_MOUTH_FACE_PX = 30
MAX_MOUTH_TURN_RAD = 0.7


class FaceReader:
    def __init__(self) -> None:
        self._mesh = FaceMesh()
        self.reset()

    def reset(self) -> None:
        self._cues = Cues()
        self._gestures = HeadGestures()
        self._direction = HeadDirection()

    def read(self, frame: Frame, track: Track) -> Conduct:
        gestures: dict[str, float] = {}
        seen_afresh = track.frame is frame
        if seen_afresh and (points := measure(self._mesh, frame, track.face)):
            pose = HeadPose.of(frame.t, points.face)
            gestures = self._gestures.update(pose) | self._direction.update(frame.t, pose)
            clear = pose.size_px >= MIN_MOUTH_FACE_PX and abs(pose.yaw_rad) <= MAX_MOUTH_TURN_RAD
            self._cues.update(frame.t, points if clear else None)
        elif seen_afresh or not track.visible:
            gestures = self._direction.update(frame.t, None)
            self._cues.update(frame.t, None)
        return Conduct(gestures, self._cues.shown, self._direction.looking)
