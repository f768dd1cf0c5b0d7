"""The paper's three kinds of noise. It gives no strengths; these are ours, in levels out of 255."""

from collections.abc import Callable

import numpy as np

from robot_app.perception.frame import Image

Noise = Callable[[Image, np.random.Generator], Image]

GAUSSIAN_LEVELS = 10.0
UNIFORM_LEVELS = 20
SALT_AND_PEPPER_SHARE = 0.02


def gaussian(rgb: Image, random: np.random.Generator) -> Image:
    offsets = GAUSSIAN_LEVELS * random.standard_normal((*rgb.shape[:2], 1), np.float32)
    return np.asarray((rgb + offsets).round().clip(0, 255), np.uint8)


def uniform(rgb: Image, random: np.random.Generator) -> Image:
    offsets = random.integers(-UNIFORM_LEVELS, UNIFORM_LEVELS, (*rgb.shape[:2], 1), np.int16, endpoint=True)
    return np.asarray((rgb + offsets).clip(0, 255), np.uint8)


def salt_and_pepper(rgb: Image, random: np.random.Generator) -> Image:
    draws, noisy = random.random(rgb.shape[:2], np.float32), rgb.copy()
    noisy[draws < SALT_AND_PEPPER_SHARE / 2] = 0
    noisy[draws > 1 - SALT_AND_PEPPER_SHARE / 2] = 255
    return noisy


NOISES: dict[str, Noise] = {"gaussian": gaussian, "random": uniform, "salt_and_pepper": salt_and_pepper}
