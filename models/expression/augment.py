"""Makes web portraits look like faces seen by NAO across a room."""

import math

import torch
from torch import Tensor
from torch.nn import functional


def jitter(faces: Tensor, strength: float = 1.0) -> Tensor:
    """Mirrors, tilts, scales and shifts, as the face detector's aim wanders."""
    count = len(faces)
    tilt_rad = _uniform(count, -1, 1) * _uniform(count, 0, 1) * math.radians(25) * strength
    zoom = (_uniform(count, -0.17, 0.12) * strength).exp()
    zoom_x = zoom * _uniform(count, 0.93, 1.07) * _uniform(count, -1, 1).sign()
    cos, sin = tilt_rad.cos(), tilt_rad.sin()
    shift_x, shift_y = (_uniform(count, -0.13, 0.13) * strength for _ in range(2))
    affine = torch.stack([zoom_x * cos, -zoom * sin, shift_x, zoom_x * sin, zoom * cos, shift_y], 1)
    grid = functional.affine_grid(affine.view(count, 2, 3), list(faces.shape), align_corners=False)
    return functional.grid_sample(faces, grid, mode="bicubic", padding_mode="border", align_corners=False)


def mild(faces: Tensor) -> Tensor:
    return jitter(faces, 0.6)


def jitter_and_cover(faces: Tensor) -> Tensor:
    return covered(jitter(faces), 0.5)


def half_like_nao(faces: Tensor) -> Tensor:
    """With half left clear, the network is as good on clear faces as it can be."""
    damaged, clear = faces.chunk(2)
    return torch.cat([like_nao(damaged), mild(clear)])


def like_nao(faces: Tensor) -> Tensor:
    """Faces of shape (count, 1, side, side) from 0 to 255, in any order: damage is dealt by position."""
    faces = jitter(faces).clamp(0, 255) / 255
    count, side = len(faces), faces.shape[-1]
    faces = faces ** _each(count, -0.45, 0.45).exp()

    ramp = torch.linspace(-1, 1, side)
    direction_rad = _each(count, 0, 2 * math.pi)
    towards_light = direction_rad.cos() * ramp + direction_rad.sin() * ramp[:, None]
    shade = _sometimes(count, 0.35) * _each(count, 0.2, 0.8)
    faces = faces * (1 - shade * torch.sigmoid(towards_light * _each(count, 1.5, 7)))

    for far in faces[: count // 4].chunk(4):
        small_side = int(torch.randint(22, 42, ()))
        small = functional.interpolate(far, small_side, mode="bilinear", antialias=True)
        far.copy_(functional.interpolate(small, side, mode="bilinear"))

    dim = _sometimes(count, 0.25)
    faces = faces * 255 * (1 - dim * _each(count, 0.3, 0.8))
    faces = faces + torch.randn_like(faces) * dim * _each(count, 0, 3)

    return covered(faces, 0.35).round().clamp(0, 255)


def covered(faces: Tensor, share: float) -> Tensor:
    """A hand or a toy in front of that share of the faces."""
    count, ramp = len(faces), torch.linspace(-1, 1, faces.shape[-1])
    across = (ramp - _each(count, -1, 1)).abs() < _each(count, 0.15, 0.45)
    down = (ramp[:, None] - _each(count, -1, 1)).abs() < _each(count, 0.15, 0.45)
    cover = faces.mean((2, 3), keepdim=True) * _each(count, 0.5, 1.5)
    return torch.where(across & down & _sometimes(count, share), cover, faces)


def _uniform(count: int, low: float, high: float) -> Tensor:
    return torch.empty(count).uniform_(low, high)


def _each(count: int, low: float, high: float) -> Tensor:
    return _uniform(count, low, high).view(count, 1, 1, 1)


def _sometimes(count: int, share: float) -> Tensor:
    return _each(count, 0, 1) < share
