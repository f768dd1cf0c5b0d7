"""The one path from frames to percepts, for live runs, files and replays."""

from pathlib import Path

import cv2

from robot_app import resources
from robot_app.config import Perception
from robot_app.labels import EXPRESSIONS, UNSURE
from robot_app.messages.percepts import Conduct, Face, Partner, Percept
from robot_app.perception.alignment import CROP_PX, aligned_crop, turn_rad
from robot_app.perception.conduct.reader import ConductReader
from robot_app.perception.expression_model import ExpressionModel
from robot_app.perception.frame import Frame, Image
from robot_app.perception.partner import PartnerChoice
from robot_app.perception.smoothing import ExpressionSmoother, NeutralBaseline, Scores, verdict
from robot_app.perception.tracker import Track, Tracker

MIN_READABLE_PX = 24
MAX_READABLE_TURN_RAD = 0.8
OPERATOR_BASELINE_S = 3.0


def model_files(config: Perception) -> dict[str, Path]:
    """Each of our models that this config loads."""
    files = {}
    if config.expressions:
        files["expression"] = config.expression_model or resources.WEIGHTS / "expression.onnx"
    if config.gestures:
        files["gesture"] = resources.WEIGHTS / "gesture.onnx"
        files |= {f"gesture {number}": path for number, path in enumerate(config.gesture_models, start=2)}
    return files


class Pipeline:
    """With `live`, bodies are read on another thread, and what is found there shows in a later percept.

    Without it, the same frames always give the same percepts.
    """

    def __init__(self, config: Perception, live: bool = False) -> None:
        cv2.setNumThreads(0)  # on patches this small a pool costs more than it saves
        self._config = config
        self._tracker = Tracker(config.leave_after_s)
        files = model_files(config)
        self._model = ExpressionModel(files["expression"]) if "expression" in files else None
        gesture_models = [path for name, path in files.items() if name.startswith("gesture")]
        self._conduct = (
            ConductReader(gesture_models, config.leave_after_s, live=live) if gesture_models else None
        )
        self.reset()

    def close(self) -> None:
        if self._conduct:
            self._conduct.close()

    def reset(self, *, keep_bystanders_out: bool = False) -> None:
        """Forgets everyone: the next frame starts another video or session."""
        self._tracker.reset()
        if self._conduct:
            self._conduct.reset()
        self._partners = PartnerChoice(keep_bystanders_out=keep_bystanders_out)
        self._smoothers: dict[int, ExpressionSmoother] = {}
        self._baseline: NeutralBaseline | None = None
        self._partner: Track | None = None

    def choose_partner(self, face_id: int) -> None:
        if any(track.id == face_id for track in self._tracker.tracks):
            self._partners.choose(face_id)
            self._baseline = None

    def learn_resting_face(self, t: float) -> None:
        self._baseline = NeutralBaseline(t + (self._config.neutral_baseline_s or OPERATOR_BASELINE_S))

    def process(self, frame: Frame) -> Percept:
        seen = self._tracker.update(frame, self._partner)
        tracks = self._tracker.tracks
        self._partner = self._partners.update(tracks)
        if self._partner and self._baseline is None and self._config.neutral_baseline_s:
            self.learn_resting_face(frame.t)
        self._smoothers = {
            track.id: self._smoothers.get(track.id) or ExpressionSmoother() for track in tracks
        }
        for track, scores in self._read(frame, seen):
            if track is self._partner and self._baseline and _readable(track):
                scores = self._baseline.correct(frame.t, scores)
            self._smoothers[track.id].update(frame.t, scores, readable=_readable(track))
        faces = tuple(self._face(track, frame) for track in tracks if track.visible)
        conduct = self._conduct.read(frame, self._partner, tracks) if self._conduct else Conduct()
        return Percept(frame.t, frame.width, frame.height, faces, self._describe_partner(), conduct)

    def process_still(self, frame: Frame) -> Percept:
        tracks = self._tracker.find_all(frame)
        read = dict(self._read(frame, tracks))
        faces = tuple(
            _described(
                track.id,
                _box(track, frame),
                read[track],
                verdict(read[track]) if _readable(track) else UNSURE,
            )
            if track in read
            else Face(track.id, _box(track, frame), None, {})
            for track in sorted(tracks, key=lambda track: -track.face.size)
        )
        return Percept(frame.t, frame.width, frame.height, faces, None)

    def process_cropped(self, frame: Frame) -> Percept:
        """Takes the whole picture as one face, framed as in FER2013."""
        box = (0, 0, frame.width, frame.height)
        face = Face(1, box, None, {})
        if self._model:
            crop: Image = cv2.resize(frame.rgb, (CROP_PX, CROP_PX), interpolation=cv2.INTER_AREA)  # type: ignore[assignment]
            scores = self._model.scores([crop])[0]
            face = _described(1, box, scores, verdict(scores))
        return Percept(frame.t, frame.width, frame.height, (face,), None)

    def _read(self, frame: Frame, tracks: list[Track]) -> list[tuple[Track, Scores]]:
        if not self._model or not tracks:
            return []
        scores = self._model.scores([aligned_crop(frame, track.face) for track in tracks])
        return list(zip(tracks, scores, strict=True))

    def _face(self, track: Track, frame: Frame) -> Face:
        if not self._model:
            return Face(track.id, _box(track, frame), None, {})
        smoother = self._smoothers[track.id]
        return _described(track.id, _box(track, frame), smoother.scores, smoother.expression)

    def _describe_partner(self) -> Partner | None:
        if not (track := self._partner):
            return None
        smoother = self._smoothers[track.id]
        expression = smoother.expression if self._model else None
        return Partner(track.id, track.visible, *track.direction_rad, expression, smoother.since_t)


def _readable(track: Track) -> bool:
    return track.face.size >= MIN_READABLE_PX and abs(turn_rad(track.face)) <= MAX_READABLE_TURN_RAD


def _box(track: Track, frame: Frame) -> tuple[int, int, int, int]:
    face = track.face if track.frame is frame else track.expected_in(frame)
    x, y = face.centre.tolist()
    left, top = max(0, round(x - face.size / 2)), max(0, round(y - face.size / 2))
    right, bottom = min(frame.width, round(x + face.size / 2)), min(frame.height, round(y + face.size / 2))
    return left, top, max(0, right - left), max(0, bottom - top)


def _described(face_id: int, box: tuple[int, int, int, int], scores: Scores, expression: str) -> Face:
    return Face(
        face_id, box, expression, {e: round(p, 4) for e, p in zip(EXPRESSIONS, scores.tolist(), strict=True)}
    )
