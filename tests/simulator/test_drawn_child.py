"""The drawing is judged by the same models that judge real children."""

import json
import subprocess
import sys
from pathlib import Path

import cv2
import mediapipe as mp
import numpy as np
import pytest

from robot_app.labels import GESTURES
from simulator.people.gestures import MOVEMENTS
from simulator.render import render_frame
from simulator.scenario import Scenario, load_scenario
from simulator.testing import eventually

QVGA = (320, 240)


def child_who(**action):
    return Scenario(people={"child": {"timeline": [{"at_s": 0, **action}]}})


def rgb(scenario, time_s, size_px=QVGA):
    return cv2.cvtColor(render_frame(scenario, time_s, size_px=size_px), cv2.COLOR_BGR2RGB)


@pytest.fixture(scope="module")
def find_faces():
    with mp.solutions.face_detection.FaceDetection(model_selection=1) as detector:
        yield lambda frame_rgb: [face.location_data for face in detector.process(frame_rgb).detections or []]


@pytest.fixture(scope="module")
def wrists():
    """The child's own left and right wrist, in shoulder widths from the neck: x to their left, y up."""
    with mp.solutions.pose.Pose(static_image_mode=True) as pose:

        def measure(gesture, time_s):
            landmarks = pose.process(rgb(child_who(gesture=gesture), time_s)).pose_landmarks.landmark
            points = np.array(
                [(landmarks[i].x * QVGA[0], -landmarks[i].y * QVGA[1]) for i in (11, 12, 15, 16)]
            )
            return (points[2:] - points[:2].mean(axis=0)) / (points[0, 0] - points[1, 0])

        yield measure


def test_the_child_can_do_every_gesture_that_has_a_name():
    assert {*MOVEMENTS, "approach", "leave"} == set(GESTURES)


def test_five_expressions_are_read_clearly_at_both_picture_sizes(tmp_path):
    for expression in "neutral", "happiness", "surprise", "sadness", "anger":
        for size_px in QVGA, (640, 480):
            frame_bgr = render_frame(child_who(face=expression), 1.0, size_px=size_px)
            cv2.imwrite(str(tmp_path / f"{expression}.{size_px[0]}.png"), frame_bgr)

    command = [sys.executable, "-m", "robot_app", "analyze", str(tmp_path), "--json", "--only", "faces"]
    output = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True).stdout

    results = {Path(result["file"]).name: result["faces"] for result in map(json.loads, output.splitlines())}
    scores = {name: face["scores"][name.partition(".")[0]] for name, [face] in results.items()}
    assert len(scores) == 10 and min(scores.values()) > 0.6, scores


def test_the_same_moment_gives_the_same_pixels_and_a_timeline_repeats(find_faces):
    visit = load_scenario("visit")
    assert np.array_equal(render_frame(visit, 7.0), render_frame(visit, 7.0))
    blinker = Scenario(
        repeat_every_s=10,
        people={"child": {"timeline": [{"at_s": 1, "do": "vanish"}, {"at_s": 2, "do": "appear"}]}},
    )
    assert [len(find_faces(rgb(blinker, time_s))) for time_s in (0.5, 1.5, 2.5, 31.5, 32.5)] == [
        1,
        0,
        1,
        0,
        1,
    ]


def test_people_come_near_go_and_pass_by(find_faces):
    [far], [near] = (find_faces(rgb(child_who(gesture="approach"), time_s)) for time_s in (0, 2))
    assert near.relative_bounding_box.width > 1.4 * far.relative_bounding_box.width
    assert find_faces(rgb(child_who(gesture="leave"), 3)) == []
    passer_by = load_scenario("passer_by")
    assert [len(find_faces(rgb(passer_by, time_s, (640, 480)))) for time_s in (1, 6.5, 14, 22)] == [
        1,
        2,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("gesture", "left", "right"),
    [
        ("raise_hand", "down", "up"),
        ("arms_up", "up", "up"),
        ("arms_out", "out", "out"),
        ("point_left", "out", "down"),
        ("point_right", "down", "out"),
        ("arms_crossed", "across", "across"),
    ],
)
def test_pose_tracking_sees_each_held_gesture_on_the_childs_own_side(wrists, gesture, left, right):
    def place(outward, up):
        return "up" if up > 0.9 else "out" if outward > 1.4 else "across" if outward < 0 else "down"

    (left_x, left_y), (right_x, right_y) = wrists(gesture, 1.2)
    assert (place(left_x, left_y), place(-right_x, right_y)) == (left, right)


def test_pose_tracking_sees_a_hand_swing_and_two_hands_meet(wrists):
    times_s = np.arange(1.0, 1.55, 0.11)
    waving = np.array([wrists("wave", time_s)[1] for time_s in times_s])
    assert waving[:, 1].min() > 0 and np.ptp(waving[:, 0]) > 0.4
    gaps = [np.subtract(*wrists("clap", time_s))[0] for time_s in times_s]
    assert min(gaps) < 0.5 and max(gaps) > 0.9


@pytest.mark.parametrize(
    ("gesture", "axis", "one_way_s", "other_way_s"), [("shake", 0, 0.78, 1.09), ("nod", 1, 0.78, 1.09)]
)
def test_the_nose_swings_against_the_ears(find_faces, gesture, axis, one_way_s, other_way_s):
    def nose_offset(time_s):
        [face] = find_faces(rgb(child_who(gesture=gesture), time_s))
        points = np.array([(point.x * QVGA[0], point.y * QVGA[1]) for point in face.relative_keypoints])
        return (points[2] - points[4:].mean(axis=0))[axis] / (points[5, 0] - points[4, 0])

    assert nose_offset(one_way_s) - nose_offset(other_way_s) > 0.15


def test_looking_to_their_own_left_turns_the_nose_to_the_pictures_right(find_faces):
    [left], [right] = (find_faces(rgb(child_who(gesture=g), 1.2)) for g in ("look_left", "look_right"))
    assert left.relative_keypoints[2].x > right.relative_keypoints[2].x + 0.04


def test_a_user_can_play_the_child_through_the_camera(start_nao, find_faces):
    nao = start_nao(scenario="empty")
    video, child = nao.service("ALVideoDevice"), nao.service("SimulatedChild")
    handle = video.subscribeCamera("test", 0, 1, 11, 10)

    def faces():
        return find_faces(np.frombuffer(video.getImageRemote(handle)[6], np.uint8).reshape(240, 320, 3))

    assert faces() == []
    child.arrive()
    assert eventually(faces)
    child.leave()
    assert eventually(lambda: not faces())
