"""NAOqi's resolutions and colour spaces."""

import cv2
import numpy as np
from cv2.typing import MatLike

RESOLUTIONS = {
    8: (40, 30),
    7: (80, 60),
    0: (160, 120),
    1: (320, 240),
    2: (640, 480),
    3: (1280, 960),
    4: (2560, 1920),
}
LUMA, YUV422, YUV, RGB, HSY, BGR = 0, 9, 10, 11, 12, 13
COLOR_SPACES = (LUMA, YUV422, YUV, RGB, HSY, BGR)


def encode(frame_bgr: MatLike, color_space: int) -> MatLike:
    if color_space == BGR:
        return frame_bgr
    if color_space == RGB:
        return cv2.cvtColor(frame_bgr, cv2.COLOR_BGR2RGB)
    yuyv = cv2.cvtColor(frame_bgr, cv2.COLOR_BGR2YUV_YUYV)  # BT.601 limited range, as the sensor gives.
    luma = yuyv[:, :, 0]
    if color_space == LUMA:
        return luma
    if color_space == YUV:
        return np.dstack([luma, yuyv[:, 0::2, 1].repeat(2, axis=1), yuyv[:, 1::2, 1].repeat(2, axis=1)])
    if color_space == HSY:
        return np.dstack([cv2.cvtColor(frame_bgr, cv2.COLOR_BGR2HSV_FULL)[:, :, :2], luma])
    return yuyv
