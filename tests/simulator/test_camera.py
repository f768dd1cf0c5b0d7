import cv2
import numpy as np
import pytest

from simulator.cameras.shot import Shot
from simulator.cameras.sources import Video
from simulator.testing import eventually

TOP, QVGA, YUV422, BGR = 0, 1, 9, 13


def pixels(container):
    width, height, layers = container[:3]
    return np.frombuffer(container[6], np.uint8).reshape(height, width, layers)


def shirt_x(frame_bgr):
    """Where the child's teal shirt is, as a share of the picture's width."""
    _, columns = np.nonzero(cv2.inRange(frame_bgr, (120, 110, 20), (160, 150, 50)))
    return columns.mean() / frame_bgr.shape[1]


def test_random_pixels_arrive_intact_and_keep_their_shape(start_nao, tmp_path):
    wide_bgr = np.random.default_rng(0).integers(0, 256, (180, 320, 3), np.uint8)
    cv2.imwrite(str(tmp_path / "noise.png"), wide_bgr)
    video = start_nao("--camera", str(tmp_path / "noise.png")).connect().service("ALVideoDevice")

    frame_bgr = pixels(video.getImageRemote(video.subscribeCamera("test", TOP, QVGA, BGR, 30)))

    assert np.array_equal(frame_bgr[30:210], wide_bgr)
    assert not frame_bgr[:30].any() and not frame_bgr[210:].any()


def test_yuv422_shows_the_same_scene_as_bgr(calm_nao):
    video = calm_nao.service("ALVideoDevice")
    native, plain = (
        video.getImageRemote(video.subscribeCamera("test", TOP, QVGA, s, 30)) for s in (YUV422, BGR)
    )
    assert native[:4] == (320, 240, 2, YUV422)
    assert np.degrees(native[8] - native[10]) == pytest.approx(56.3)
    assert np.median(cv2.absdiff(cv2.cvtColor(pixels(native), cv2.COLOR_YUV2BGR_YUYV), pixels(plain))) <= 2


def test_the_child_slides_right_as_the_head_turns_left(calm_nao):
    video, motion = calm_nao.service("ALVideoDevice"), calm_nao.service("ALMotion")
    places = []
    for yaw_rad in 0.0, 0.25:
        motion.angleInterpolationWithSpeed("Head", [yaw_rad, 0.0], 0.5)
        places.append(
            shirt_x(pixels(video.getImageRemote(video.subscribeCamera("test", TOP, QVGA, BGR, 30))))
        )
    assert places == pytest.approx([0.5, 0.75], abs=0.02)


def test_polling_faster_than_the_camera_repeats_frames(calm_nao):
    video = calm_nao.service("ALVideoDevice")
    handle = video.subscribeCamera("test", TOP, QVGA, YUV422, 1)
    stamps = [video.getImageRemote(handle)[4:6] for _ in range(10)]
    assert len(set(stamps)) < len(stamps)
    assert eventually(lambda: video.getImageRemote(handle)[4:6] > stamps[-1])


def test_handles_outlive_their_client_and_run_out(calm_nao):
    careless = calm_nao.connect()
    handles = [careless.service("ALVideoDevice").subscribeCamera("app", TOP, QVGA, BGR, 30) for _ in range(7)]
    careless.close()
    video = calm_nao.connect().service("ALVideoDevice")

    assert video.subscribeCamera("app", TOP, QVGA, BGR, 30) == ""
    assert video.getImageRemote("") is None
    assert video.unsubscribe(handles[3]) and not video.unsubscribe(handles[3])
    assert video.subscribeCamera("app", TOP, QVGA, BGR, 30) == "app_3"


def test_settings_that_the_camera_lacks_give_no_handle(calm_nao):
    video = calm_nao.service("ALVideoDevice")
    for camera, resolution, color_space in (2, QVGA, BGR), (TOP, 99, BGR), (TOP, QVGA, 99), (1, 4, BGR):
        assert video.subscribeCamera("test", camera, resolution, color_space, 30) == ""


def test_a_video_plays_by_the_clock_and_loops(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "ramp.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for number in range(50):
        writer.write(np.full((48, 64, 3), 5 * number, np.uint8))
    writer.release()
    video = Video(tmp_path / "ramp.avi")

    shown = [
        round(video.frame_bgr(Shot((64, 48), t, ())).mean() / 5) for t in (0, 0.05, 0.35, 4.95, 5.15, 13.05)
    ]

    assert shown == [0, 0, 3, 49, 1, 30]
