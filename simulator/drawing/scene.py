"""The whole picture: the room, then its people from the farthest to the nearest, then the table."""

import numpy as np
from cv2.typing import MatLike

from simulator.cameras.shot import Shot
from simulator.drawing.lens import NEAR_M, Lens
from simulator.drawing.person import paint_person
from simulator.drawing.room import room_bgr
from simulator.drawing.sponge import paint_sponge


def draw(shot: Shot) -> MatLike:
    lens = Lens(shot)
    frame_bgr = room_bgr(lens, shot.size_px)
    seen = [(lens.seen(np.array(figure.eyes_m)), figure) for figure in shot.figures]
    for eyes_m, figure in sorted(seen, key=lambda entry: -entry[0][0]):
        if eyes_m[0] > NEAR_M:
            paint_person(frame_bgr, figure, lens.to_px(eyes_m), lens.focal_px[0] / eyes_m[0])
    if shot.sponge:
        paint_sponge(frame_bgr, lens, shot.sponge)
    return frame_bgr
