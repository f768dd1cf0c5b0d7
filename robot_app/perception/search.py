"""Decides where to look for new faces, so that a still room costs almost nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from robot_app.perception.face_finder import Region, tiles, whole
from robot_app.perception.frame import Frame, Image
from robot_app.perception.mediapipe_models import Detection

THUMBNAIL_PX = 80
CHANGED_LEVELS = 14
CHANGED_CELLS = 3
HEAD_FACES = 2.0
BODY_FACES = 3.2
SEARCH_ANYWAY_S = 4.0
WHOLE_EVERY_S = 0.4
TILE_EVERY_S = 0.8


@dataclass
class Search:
    region: Region
    every_s: float
    close_up: bool = False
    due_t: float = 0.0
    searched_t: float = -np.inf
    thumbnail: Image | None = None


class SearchPlan:
    """Each region is searched at its own pace, and only if it changed since its last search."""

    def __init__(self) -> None:
        self._searches: list[Search] = []
        self._shape: tuple[int, int] | None = None

    def everything(self, frame: Frame) -> list[Search]:
        if self._shape != (frame.width, frame.height):
            self._shape = (frame.width, frame.height)
            self._searches = [
                Search(whole(frame), WHOLE_EVERY_S),
                Search(whole(frame), WHOLE_EVERY_S, close_up=True),
                *(Search(tile, TILE_EVERY_S) for tile in tiles(frame)),
            ]
        return self._searches

    def due(self, frame: Frame, known: Sequence[Detection], most: int) -> list[Search]:
        waiting = [search for search in self.everything(frame) if search.due_t <= frame.t]
        if not waiting:
            return []
        scale = THUMBNAIL_PX / frame.width
        size = (THUMBNAIL_PX, max(1, round(frame.height * scale)))
        sparse = cv2.resize(frame.rgb, (size[0] * 2, size[1] * 2), interpolation=cv2.INTER_NEAREST)
        thumbnail = np.asarray(cv2.resize(sparse, size, interpolation=cv2.INTER_AREA)[..., 1], np.uint8)
        chosen: list[Search] = []
        for search in sorted(waiting, key=lambda search: (search.every_s, search.due_t)):
            if len(chosen) == most:
                break
            if search.close_up and known:
                search.due_t = frame.t + search.every_s
            elif frame.t - search.searched_t > SEARCH_ANYWAY_S or _changed(search, thumbnail, known, scale):
                search.searched_t, search.due_t = frame.t, frame.t + search.every_s
                search.thumbnail = thumbnail
                chosen.append(search)
            else:
                search.due_t = frame.t + search.every_s / 4
        return chosen

    def hurry(self) -> None:
        """A face went missing: search the whole frame without waiting for it to change."""
        for search in self._searches[:2]:
            search.searched_t, search.due_t = -np.inf, 0.0


def _changed(search: Search, thumbnail: Image, known: Sequence[Detection], scale: float) -> bool:
    assert search.thumbnail is not None
    # Dim rooms have less contrast to change.
    changed = cv2.absdiff(thumbnail, search.thumbnail) > CHANGED_LEVELS * min(
        1.0, 0.3 + thumbnail.mean() / 128
    )
    for face in known:  # a known person's own hair and body are no news
        x, y = face.centre
        changed[_cells(Region(x, y, face.size * HEAD_FACES), scale)] = False
        rows, columns = _cells(
            Region(x, y + face.size * (0.6 + BODY_FACES / 2), face.size * BODY_FACES), scale
        )
        changed[rows.start :, columns] = False
    return int(np.count_nonzero(changed[_cells(search.region, scale)])) >= CHANGED_CELLS


def _cells(region: Region, scale: float) -> tuple[slice, slice]:
    def span(centre: float) -> slice:
        return slice(*(max(0, round((centre + side * region.side / 2) * scale)) for side in (-1, 1)))

    return span(region.y), span(region.x)
