"""Gestures through the pixels: the drawn child performs, and the whole pipeline watches."""

import itertools
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from robot_app.labels import GESTURES
from tests.gestures.filming import START_S, child, film, gestures, watch

ONE_MOVEMENT = [name for name in GESTURES if name not in ("leave", "look_at_robot")]


def restless_head(t):
    moving_s = max(0.0, t - START_S)
    return 0.2 * math.sin(7 * moving_s), 0.1 * math.sin(11 * moving_s)


@pytest.mark.parametrize("name", ONE_MOVEMENT)
def test_a_gesture_fires_once_and_says_when_it_began(pipeline, name):
    percepts = watch(pipeline, film(child(gesture=name), seconds=START_S + 2.6))

    assert gestures(percepts) == [name]
    fired = next(percept for percept in percepts if percept.conduct.gestures)
    assert fired.conduct.gestures[name] == pytest.approx(START_S + 0.2, abs=0.4)
    assert fired.t < START_S + 1.3


@pytest.mark.parametrize("name", ["wave", "clap", "arms_up", "nod", "shake"])
def test_five_small_frames_a_second_are_enough(pipeline, name):
    frames = film(child(gesture=name), seconds=START_S + 3.2, fps=5, width_px=lambda t: 320)
    assert gestures(watch(pipeline, frames)) == [name]


def test_a_second_wave_after_a_rest_fires_again(pipeline):
    waver = child({"at_s": 5.0, "gesture": "wave"}, gesture="wave", for_s=2.0)
    assert gestures(watch(pipeline, film(waver, seconds=7, fps=7))) == ["wave", "wave"]


def test_the_frame_size_may_change_in_the_middle_of_a_wave(pipeline):
    frames = film(child(gesture="wave"), seconds=3, width_px=lambda t: 320 if 1.2 < t < 2.2 else 640)
    assert gestures(watch(pipeline, frames)) == ["wave"]


def test_the_child_looks_away_and_back(pipeline):
    percepts = watch(pipeline, film(child(gesture="look_left", for_s=1.8), seconds=3.5))

    assert gestures(percepts) == ["look_left", "look_at_robot"]
    looking = [name for name, _ in itertools.groupby(percept.conduct.looking for percept in percepts) if name]
    assert looking == ["look_at_robot", "look_left", "look_at_robot"]


def test_walking_out_is_one_leave_before_the_partner_is_given_up(pipeline):
    percepts = watch(pipeline, film(child(gesture="leave"), seconds=5))

    assert gestures(percepts) == gestures(percept for percept in percepts if percept.partner) == ["leave"]
    assert percepts[-1].partner is None


def test_a_partner_who_vanishes_leaves_in_the_percept_that_drops_them(pipeline):
    percepts = watch(pipeline, film(child(do="vanish"), seconds=6.5, fps=5))

    dropped = next(
        after for before, after in itertools.pairwise(percepts) if before.partner and not after.partner
    )
    assert gestures(percepts) == gestures([dropped]) == ["leave"]


def test_a_bystander_who_waves_is_not_heeded_until_chosen_and_nobody_leaves(pipeline):
    waver = child(gesture="wave", for_s=6.0, distance_m=1.8, left_m=-0.55) | {"look": "sam"}
    frames = list(film(child(distance_m=1.4, left_m=0.25), waver, seconds=5))
    before = watch(pipeline, frames[:28])
    assert gestures(before) == []

    (bystander,) = (face for face in before[-1].faces if face.id != before[-1].partner.id)
    pipeline.choose_partner(bystander.id)
    assert gestures(map(pipeline.process, frames[28:])) == ["wave"]


def test_the_robots_own_head_motion_is_no_gesture(pipeline):
    percepts = watch(pipeline, film(child(), seconds=3, fps=15, head_rad=restless_head))

    assert percepts[-1].conduct.looking == "look_at_robot"
    assert gestures(percepts) == []


@pytest.mark.parametrize("name", [None, "wave", "nod"])
def test_a_head_that_turns_before_a_fixed_video_changes_nothing(pipeline, name):
    frames = [
        replace(frame, head_yaw_rad=restless_head(frame.t)[0], head_pitch_rad=restless_head(frame.t)[1])
        for frame in film(child(gesture=name), seconds=2.5)
    ]
    assert gestures(watch(pipeline, frames)) == ([name] if name else [])


def test_a_raised_arm_that_the_picture_cuts_off_gives_no_gesture_and_no_angles(pipeline):
    frames = film(child(gesture="point_left", distance_m=2.0, left_m=-0.85), seconds=2.2)
    percepts = watch(pipeline, frames)

    assert gestures(percepts) == []
    left_seen = (percept.conduct.arms[0] is not None for percept in percepts[5:])
    assert [seen for seen, _ in itertools.groupby(left_seen)] == [True, False]


def test_arms_are_the_childs_own_left_and_right(pipeline):
    left, right = watch(pipeline, film(child(gesture="point_left"), seconds=1.6))[-1].conduct.arms

    assert left == pytest.approx((math.pi / 2, math.pi / 2), abs=0.25)
    assert right == pytest.approx((0, 0), abs=0.3)


def test_an_empty_room_gives_nothing(pipeline):
    percepts = watch(pipeline, film({"present": False}, seconds=1.5))
    assert all(percept.conduct == type(percept.conduct)() for percept in percepts)


@pytest.mark.parametrize(("face", "cue"), [("happiness", "smile"), ("surprise", "open_mouth")])
def test_a_cue_comes_and_goes_once_despite_sensor_noise(pipeline, face, cue):
    random = np.random.default_rng(0)
    frames = (
        replace(frame, pixels=cv2.add(frame.pixels, random.integers(0, 16, frame.pixels.shape, np.uint8)))
        for frame in film(child(face=face, for_s=1.2, distance_m=1.0), seconds=2.8)
    )
    shown = (cue in percept.conduct.cues for percept in watch(pipeline, frames))
    assert [value for value, _ in itertools.groupby(shown)] == [False, True, False]
