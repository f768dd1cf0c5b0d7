"""The three layouts, the splits, and the windows that clips become."""

import re
from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.behavior import footage, holdout
from models.behavior.layouts import find_clips
from models.behavior.noise import NOISES
from robot_app.errors import UserError
from robot_app.perception.clip_model import WindowFormat, is_still

FORM = WindowFormat(frames=8, span_s=0.5, side=32, colour=False, view="motion")


@pytest.fixture
def lay_out(write, tmp_path):
    """Files that are listed and split, but never decoded."""

    def clips_of(*names):
        for name in names:
            write(name, name)
        return find_clips(tmp_path)

    return clips_of


def people(split):
    return [{clip.person for clip in side} for side in (split.train, split.validation, split.test)]


@pytest.mark.parametrize("pattern", ["{label}/Child{n}/{take}.mp4", "{label}/{label}_p{n}_{take}.MOV"])
def test_a_person_named_by_a_folder_or_a_file_stays_on_one_side(lay_out, pattern):
    names = [pattern.format(label=label, n=n, take=take) for label in "ab" for n in range(5) for take in "xy"]
    sides = people(holdout.split(lay_out(*names, "a/.hidden.mp4", "a/notes.txt")))
    assert [len(side) for side in sides] == [3, 1, 1]
    assert len(set.union(*sides)) == 5


@pytest.mark.parametrize("person", ["", "anna/"])
def test_three_clips_a_label_of_one_person_are_split_whole_and_that_is_said(lay_out, person):
    split = holdout.split(lay_out(*(f"{label}/{person}{take}.mp4" for label in "ab" for take in range(3))))
    for side in (split.train, split.validation, split.test):
        assert sorted(clip.label for clip in side) == ["a", "b"]
    assert holdout.describe(split.test, split.train) == "2 whole clips, of people who may also be in training"


def test_a_model_is_not_scored_on_new_clips_of_someone_it_trained_on(lay_out):
    clips = lay_out("a/anna/old.mp4", "a/anna/new.mp4", "a/ben/new.mp4")
    seen = {clip.fingerprint for clip in clips if clip.path.stem == "old"}
    assert [clip.person for clip in holdout.unseen(clips, seen)] == ["ben"]
    with pytest.raises(UserError, match="trained on every one"):
        holdout.unseen(clips, {clip.fingerprint for clip in clips})


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([], "holds no labelled clips"),
        (["a/1.mp4", "b/picture.png"], "b holds no videos"),
        (["a/1.mp4", "b/1.mp4"], "too few clips"),
        (["a/1.mp4", "a/2.mp4", "a/3.mp4"], "nothing to tell apart"),
    ],
)
def test_a_folder_that_cannot_be_learned_from_says_why(lay_out, names, message):
    with pytest.raises(UserError, match=message):
        holdout.split(lay_out(*names))


@pytest.mark.parametrize(
    ("index", "message"),
    [
        ("file,lable\n1.mp4,a", "index.csv:1: The header has no column 'label'"),
        ("file,label\n1.mp4,a\n9.mp4,a", "index.csv:3: There is no file '9.mp4'"),
        ("File;Label;Subject\n1.mp4;a;", "index.csv:2: 'subject' is empty"),
        ("file,label,split\n1.mp4,a,tset", "index.csv:2: Unknown split 'tset'. Did you mean 'test'?"),
        ("file,label,person,split\n1.mp4,a,x,train\n2.mp4,a,x,test", "2.mp4 (test) show the same person"),
        (
            "file,label,split\n1.mp4,wave,train\n2.mp4,wave,val\n3.mp4,wvae,test",
            "3.mp4 is labelled 'wvae', and no training clip is. Did you mean 'wave'?",
        ),
    ],
)
def test_a_mistake_in_an_index_is_shown_with_its_place(lay_out, write, index, message):
    write("index.csv", index)
    with pytest.raises(UserError, match=re.escape(message)):
        holdout.split(lay_out("1.mp4", "2.mp4", "3.mp4"))


def test_the_public_sets_are_split_by_subject_and_by_sequence(shared):
    root = shared / "data" / "behavior"
    assert people(holdout.split(find_clips(root / "utd_mhad_depth"))) == [set("135"), {"7"}, set("2468")]
    sides = people(holdout.split(find_clips(root / "ut_interaction")))
    assert sum(map(len, sides)) == len(set.union(*sides)) == 20


@pytest.fixture
def jigsaws(tmp_path, write):
    """Four users with a trial of 60 frames each, whose brightness is four times the frame's number."""
    (tmp_path / "Suturing" / "video").mkdir(parents=True)
    for width, user in enumerate("BCDE", 2):
        write(f"Suturing/transcriptions/Suturing_{user}001.txt", "21 40 G1 \r\n41\t\t60  G11\r\n\r\n")
        path = tmp_path / "Suturing" / "video" / f"Suturing_{user}001_capture1.avi"
        video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 30, (16 * width, 32))
        for number in range(1, 61):
            video.write(np.full((32, 16 * width, 3), 4 * number, np.uint8))
        video.release()
    return tmp_path


def test_jigsaws_holds_out_a_user_and_labels_a_window_by_its_last_frame(jigsaws):
    assert find_clips(jigsaws) == find_clips(jigsaws / "Suturing")
    split = holdout.split(find_clips(jigsaws), test_people=["C"])
    first, second = footage.examples(footage.decode(split.test, FORM), FORM, ["G1", "G11"])

    assert people(split)[2] == {"C"}
    for example, numbers in ((first, range(21, 41, 3)), (second, range(41, 61, 3))):
        last_frames = [example.window(FORM, end_t)[-1] for end_t in example.window_ends]
        assert [round(frame.mean() / 4) for frame in last_frames] == list(numbers)


@pytest.mark.parametrize(
    ("transcript", "message"),
    [
        ("1 20 G1\n40 30 G2", r"B001\.txt:2: This is not a segment"),
        ("70 90 G1", "60 frames, but G1 starts at 70"),
    ],
)
def test_a_wrong_transcription_is_named(jigsaws, write, transcript, message):
    write("Suturing/transcriptions/Suturing_B001.txt", transcript)
    with pytest.raises(UserError, match=message):
        footage.examples(footage.decode(find_clips(jigsaws), FORM), FORM, ["G1", "G11"])


def test_a_window_covers_the_same_time_at_any_frame_rate():
    for fps in (5, 12.5, 30):
        times = np.arange(0, 3, 1 / fps)
        assert times[FORM.pick(times, 2.0)] == pytest.approx(np.linspace(1.5, 2, 8), abs=0.5001 / fps)


def sliding_square(left_px, wall=40, square=220):
    frames = np.full((8, 64, 64, 3), wall, np.uint8)
    for step, frame in enumerate(frames):
        frame[20:30, left_px + 2 * step : left_px + 2 * step + 10] = square
    return frames


def prepared(frames, form=FORM):
    return form.prepare(np.array([form.shrink(frame) for frame in frames]))


@pytest.mark.parametrize("form", [FORM, replace(FORM, view="whole", colour=True)])
def test_a_window_is_standardised(form):
    window = prepared(sliding_square(10), form)
    assert window.shape == form.shape
    assert (window.mean(), window.std()) == pytest.approx((0, 1), abs=1e-3)


def test_the_motion_view_is_blind_to_where_a_movement_is_and_to_light_on_dark():
    np.testing.assert_allclose(prepared(sliding_square(10)), prepared(sliding_square(30, 220, 40)), atol=0.05)


@pytest.mark.parametrize("noise", NOISES.values())
def test_noise_neither_hides_movement_nor_passes_for_it(noise):
    random = np.random.default_rng(0)
    still, moving = (
        np.array([FORM.shrink(noise(frame, random)) for frame in frames])
        for frames in (sliding_square(10, wall=40, square=40), sliding_square(10))
    )
    assert (noise(sliding_square(10)[0], random) != sliding_square(10)[0]).mean() > 0.01
    assert is_still(still)
    assert not is_still(moving)
