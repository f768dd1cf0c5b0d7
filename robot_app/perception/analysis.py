"""Runs the pipeline on pictures and videos."""

import json
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import cv2

from robot_app.files.media import VideoWriter, is_image, read_image, read_video
from robot_app.messages.percepts import Percept
from robot_app.perception.annotation import Annotator
from robot_app.perception.frame import Frame
from robot_app.perception.pipeline import Pipeline


@dataclass(frozen=True)
class Analysis:
    pipeline: Pipeline
    cropped: bool
    as_json: bool

    def lines(self, path: Path, annotated: Path | None) -> Iterator[str]:
        """As JSON, a line per picture or frame; otherwise a line whenever something changes."""
        shown = None
        for percept in self._image(path, annotated) if is_image(path) else self._video(path, annotated):
            if self.as_json:
                yield _json_line(path, percept)
            elif (summary := _summary(percept)) != shown:
                shown = summary
                yield f"{path}  {summary}" if is_image(path) else f"{path}  {percept.t:7.2f} s  {summary}"

    def _image(self, path: Path, annotated: Path | None) -> Iterator[Percept]:
        frame = Frame(0.0, read_image(path))
        percept = self.pipeline.process_cropped(frame) if self.cropped else self.pipeline.process_still(frame)
        if annotated:
            bgr = cv2.cvtColor(Annotator().draw(frame.rgb, percept), cv2.COLOR_RGB2BGR)
            with annotated.open("xb") as file:
                file.write(cv2.imencode(".png", bgr)[1].tobytes())
        yield percept

    def _video(self, path: Path, annotated: Path | None) -> Iterator[Percept]:
        self.pipeline.reset()
        process = self.pipeline.process_cropped if self.cropped else self.pipeline.process
        annotator = Annotator()
        with VideoWriter(annotated) if annotated else nullcontext() as writer:
            for t, rgb in read_video(path):
                percept = process(Frame(t, rgb))
                if writer:
                    writer.write(t, annotator.draw(rgb, percept))
                yield percept


def _json_line(path: Path, percept: Percept) -> str:
    faces = [vars(face) for face in percept.faces]
    line = {
        "file": str(path),
        "t": round(percept.t, 4),
        "faces": faces,
        "behaviors": list(percept.conduct.gestures),
    }
    return json.dumps(line)


def _summary(percept: Percept) -> str:
    faces = [f"face {face.id} {face.expression or ''}".strip() for face in percept.faces] or ["no face"]
    return ", ".join([*faces, *percept.conduct.gestures])
