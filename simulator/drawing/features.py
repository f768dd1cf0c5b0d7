"""Paints the parts of a face that move.

Soft shading matters more than outlines: a model trained on photographs reads folds and shadows.
"""

import numpy as np

from simulator.drawing.expressions import Muscles
from simulator.drawing.looks import Appearance, Bgr, darker
from simulator.drawing.sheet import Points, Sheet, between_curves, curve, oval

_WHITE = (240, 243, 246)
_LASH = (28, 30, 42)
_THROAT = (36, 30, 70)
_EYE_X = 0.43
_MOUTH_Y = 0.81


def shadow_color(look: Appearance) -> Bgr:
    blue, green, red = look.skin
    return blue * 0.42, green * 0.45, red * 0.56


def paint_features(sheet: Sheet, look: Appearance, muscles: Muscles) -> None:
    for side in -1, 1:
        _paint_folds(sheet, look, muscles, side)
        _paint_eye(sheet, look, muscles, side)
        _paint_brow(sheet, look, muscles, side)
    _paint_mouth(sheet, look, muscles)


def _on(side: int, points: Points) -> Points:
    return points * (side, 1)


def _paint_folds(sheet: Sheet, look: Appearance, m: Muscles, side: int) -> None:
    shadow = shadow_color(look)
    corner_x, corner_y = _mouth_corner(m, side)
    depth = 0.5 * max(m.smile, m.upper_lip_up, -0.6 * m.smile, m.sneer * side)
    fold = curve(
        (0.22, 0.46), (corner_x + 0.04, min(0.64, corner_y - 0.12)), (corner_x + 0.1, corner_y + 0.1)
    )
    sheet.stroke(_on(side, fold), 0.05, shadow, depth, blur=0.035)
    sheet.fill(_on(side, oval(0.56, 0.38, 0.16, 0.1)), _WHITE, 0.2 * m.cheeks_up, blur=0.07)
    under_eye = curve((0.26, 0.14), (0.45, 0.19 - 0.03 * m.cheeks_up), (0.66, 0.11))
    sheet.stroke(_on(side, under_eye), 0.03, shadow, 0.05 + 0.2 * m.cheeks_up, blur=0.025)
    furrow = curve((0.08, -0.42), (0.06, -0.28), (0.08, -0.14))
    sheet.stroke(_on(side, furrow), 0.035, shadow, 0.6 * m.frown, blur=0.022)
    droop = curve((corner_x, corner_y), (corner_x + 0.06, corner_y + 0.08), (corner_x + 0.07, corner_y + 0.2))
    sheet.stroke(_on(side, droop), 0.05, shadow, -0.4 * m.smile, blur=0.035)


def _paint_eye(sheet: Sheet, look: Appearance, m: Muscles, side: int) -> None:
    shadow = shadow_color(look)
    sheet.fill(_on(side, oval(_EYE_X - 0.04, -0.06, 0.25, 0.15)), shadow, 0.3 + 0.15 * m.frown, blur=0.07)
    bottom_y = 0.09 - 0.04 * m.cheeks_up + 0.025 * max(m.eyes_wide, 0)
    top_y = -0.095 - m.eyes_wide * (0.06 if m.eyes_wide > 0 else 0.095 + bottom_y)
    slant = 0.025 * (m.inner_brow_up - m.outer_brow_up)
    inner, outer = (_EYE_X - 0.19, 0.025), (_EYE_X + 0.2, 0.005 + 0.5 * slant)
    upper = _on(side, curve(inner, (_EYE_X - 0.08, top_y - slant), (_EYE_X + 0.09, top_y + slant), outer))
    lower = _on(side, curve(inner, (_EYE_X - 0.07, bottom_y), (_EYE_X + 0.09, bottom_y), outer))
    if m.eyes_wide > -0.9:
        opening = between_curves(upper, lower)
        x = side * _EYE_X
        sheet.fill(opening, _WHITE)
        sheet.fill(oval(x, -0.01, 0.108, 0.108), look.iris, inside=opening)
        sheet.fill(oval(x, -0.01, 0.055, 0.055), (14, 14, 18), inside=opening)
        sheet.stroke(upper, 0.05, shadow, 0.5, blur=0.02, inside=opening)
        sheet.fill(oval(x - 0.035, -0.04, 0.016, 0.016), (255, 255, 255), 0.9, inside=opening)
        sheet.stroke(lower, 0.01, shadow, 0.5)
    sheet.stroke(upper, 0.03, _LASH, 0.9, blur=0.008)
    sheet.stroke(upper[3:-2] - (0, 0.06), 0.015, shadow, 0.4, blur=0.012)


def _paint_brow(sheet: Sheet, look: Appearance, m: Muscles, side: int) -> None:
    inner = (0.19 - 0.05 * m.frown, -0.25 - 0.16 * m.inner_brow_up)
    middle = (0.45 - 0.02 * m.frown, -0.3 - 0.08 * m.inner_brow_up - 0.11 * m.outer_brow_up + 0.05 * m.frown)
    outer = (0.72, -0.23 - 0.13 * m.outer_brow_up)
    lower = curve(inner, middle, outer)
    upper = curve((inner[0], inner[1] - 0.05), (middle[0], middle[1] - 0.05), outer)
    sheet.fill(_on(side, between_curves(upper, lower)), darker(look.hair, 0.9), 0.9, blur=0.013)


def _mouth_corner(m: Muscles, side: int) -> tuple[float, float]:
    lift = m.smile + 0.9 * max(0.0, m.sneer * side)
    jaw = 0.1 * m.mouth_open * (1 - max(m.smile, 0))
    return 0.3 + 0.13 * m.mouth_wide + 0.06 * max(0.0, m.sneer * side), _MOUTH_Y - 0.11 * lift + jaw


def _paint_mouth(sheet: Sheet, look: Appearance, m: Muscles) -> None:
    shadow = shadow_color(look)
    (left_x, left_y), (right_x, right_y) = _mouth_corner(m, -1), _mouth_corner(m, 1)
    top_y = _MOUTH_Y - 0.05 * m.mouth_open - 0.06 * m.upper_lip_up - 0.03 * abs(m.smile)
    bottom_y = top_y + 0.36 * m.mouth_open + 0.05 * max(m.smile, 0) * (m.mouth_open > 0)

    def lip_line(middle_y: float, dip: float = 0.0) -> Points:
        left = (-0.58 * left_x, middle_y + 0.24 * (left_y - middle_y))
        right = (0.58 * right_x, middle_y + 0.24 * (right_y - middle_y))
        return curve((-left_x, left_y), left, (0, middle_y + dip), right, (right_x, right_y))

    top, bottom = lip_line(top_y), lip_line(bottom_y)
    sheet.fill(oval(0, bottom_y + 0.17, 0.17, 0.04), shadow, 0.35 - 0.2 * min(m.smile, 0), blur=0.04)
    upper_lip = between_curves(lip_line(top_y - 0.07 + 0.025 * m.mouth_wide, dip=0.015), top)
    sheet.fill(upper_lip, darker(look.lips, 0.88), blur=0.012)
    sheet.fill(between_curves(bottom, lip_line(bottom_y + 0.1 - 0.02 * m.mouth_wide)), look.lips, blur=0.012)
    sheet.fill(oval(0, bottom_y + 0.045, 0.08, 0.008), _WHITE, 0.3, blur=0.015)
    if m.mouth_open > 0.05:
        opening = between_curves(top, bottom)
        sheet.fill(opening, _THROAT)
        sheet.fill(oval(0, bottom_y, 0.16, 0.06), darker(look.lips, 0.7), blur=0.02, inside=opening)
        teeth = 0.02 + 0.1 * max(m.smile, m.upper_lip_up, 0.5 * m.mouth_wide)
        row = between_curves(top, top + np.array([0, teeth])) * (0.82, 1)
        sheet.fill(row, _WHITE, blur=0.008, inside=opening)
    sheet.stroke(top, 0.015, _THROAT, 0.8, blur=0.008)
    for x, y in (-left_x, left_y), (right_x, right_y):
        sheet.fill(oval(x, y, 0.025, 0.025), shadow, 0.6, blur=0.025)
