import shutil

import cv2
import numpy as np
import pytest

from models.force.clips import load_clips
from models.force.contact import contact_region
from models.force.force_log import read_force_log
from models.force.holdout import split
from models.force.layouts import find_recordings
from robot_app.errors import UserError
from robot_app.perception.force.view import WHOLE

FRAME_TIMES_S = np.array([0.0, 0.1, 0.2, 0.3])
FORCES_N = [0.0, 1.5, 3.0, 0.5]


@pytest.mark.parametrize(
    "text",
    [
        "frame,force_n\n0,0\n1,1.5\n2,3\n3,0.5\n",
        "\ufeffFrame;Force (N)\r\n1;0\r\n2;1,5\r\n3;3\r\n4;0,5\r\n;\r\n",
        "Log\nRate,20,Hz\n\nTime [ms]\tLoad [mN]\n-50\t0\n0\t0\n100\t1500\n200\t3000\n300\t500\n900\t0\n",
        "timestamp,# Elapsed Time (s),load_raw,Load cell (N)\n9:00,0,1,0\n9:00,0.2,1,3\n9:00,0.3,1,0.5\n",
        "t,gripper,weight_g\n0,a,0\n0.1,b,152.957\n0.2,c,305.915\n0.3,d,50.986\n",
        '"time_s","force_n"\n"0","0"\n"0,2","3"\n"0,3","0,5"\n',
    ],
)
def test_a_table_gives_the_same_forces_however_it_was_saved(write, text):
    assert read_force_log(write("a.csv", text)).at(FRAME_TIMES_S, "a.mp4") == pytest.approx(
        FORCES_N, abs=1e-4
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("frame,force\n0,0\n1,1", "a.csv:1: The unit of 'force' is unknown"),
        ("frame,force_psi\n0,0\n1,1", "a.csv:1: The unit of 'force_psi' is unknown"),
        ("force_n\n0\n1\n2\n3", "a.csv:1: The header needs"),
        ("frame,force_n\n0,0\n1,\n2,1\n3,1", "a.csv:3: The force_n is missing"),
        ("frame,force_n\n0,0\n1,nan\n2,1\n3,1", "a.csv:3: 'nan' is not a number"),
        ("frame,force_n\n0,0\n2,1\n3,1\n4,1", "a.csv:3: Frame 1 should come here"),
        ("frame,force_n\n0,0\n1,1\n2,1", "a.csv:4: There are 3 rows of force for the 4 frames"),
        ("frame,force_n\n0,0\n1,1\n2,1\n3,1\n4,1", "a.csv:6: There are 5 rows"),
        ('frame,force_g\n0,0\n1,"1,200"\n2,1\n3,1', "a.csv:3: The mark in '1,200'"),
        ("frame;force_g\n0;0\n1;1.250\n2;480,25\n3;1", "a.csv:3: The mark in '1.250'"),
        ("time_s,force_n\n0,0\n0.3,1\n0.7,1\n1.1,1\n1.5,1", "a.csv:6: The times run to 1.5 s"),
        ("time_s,force_n\n0,0\n0,1\n0,1\n0.5,1\n0.5,1", "a.csv:3: The time repeats"),
        ("time_s,force_n\n1700000000,0\n1700000000.3,1", "a.csv:2: The first force is at"),
        ("time_s,force_n\n0,0\n0.05,1\n0.1,1", "a.csv:4: The last force is at 0.1 s"),
        ("time_s,force_n\n0,0\n0.2,1\n0.1,1\n0.3,1", "a.csv:4: The time goes back"),
        ("time_s,force_n\n0,0\n0.1,1\n1,1", "a.csv:4: No force was logged"),
        ("time,force_n\n0,0\n100,1\n200,1\n300,1", "time_s or time_ms"),
    ],
)
def test_rows_that_do_not_fit_the_video_are_refused_with_their_line(write, text, expected):
    with pytest.raises(UserError, match=expected):
        read_force_log(write("a.csv", text)).at(FRAME_TIMES_S, "a.mp4")


def test_the_papers_folders_are_read_in_the_order_of_their_numbers(tmp_path):
    (folder := tmp_path / "paper_cup_20_70").mkdir()
    for number in range(12):
        cv2.imwrite(str(folder / f"{number}.jpg"), np.full((16, 16, 3), 20 * number, np.uint8))
    (folder / "test.txt").write_text("\n".join(f"{n},{-n / 2},0.003" for n in sorted(range(12), key=str)))
    [recording] = find_recordings(tmp_path)
    [clip] = load_clips([recording], WHOLE, 8)
    assert recording.facts == {"object": "paper_cup", "angle": "20", "light": "70"}
    assert clip.forces_n == pytest.approx(clip.pictures.mean((1, 2, 3)) / 40, abs=0.05)
    (folder / "7.jpg").unlink()
    with pytest.raises(UserError, match=r"test\.txt:10: There is no 7\.jpg"):
        find_recordings(tmp_path)


def test_a_video_with_no_table_is_named(films, tmp_path):
    shutil.copy(films / "sponge_00.mp4", tmp_path)
    with pytest.raises(UserError, match=r"no sponge_00\.csv"):
        find_recordings(tmp_path)


def test_the_crop_holds_the_dent_and_leaves_out_most_of_the_table(films):
    left, top, width, height = contact_region(find_recordings(films))
    assert (left < 0.45 < 0.55 < left + width, top < 0.4 < 0.5 < top + height, width * height < 0.4) == (
        True,
    ) * 3


def test_each_gelsight_object_is_held_out_once_and_suspect_clips_are_left_out(shared):
    recordings = find_recordings(shared / "data/force/gelsight_grasp")
    objects = {recording.facts["object"] for recording in recordings}
    parts = [split(recordings, None, fold, 3) for fold in range(3)]
    tested = [objects - {each.facts["object"] for each in part.train + part.validation} for part in parts]
    assert (len(recordings), sorted(name for names in tested for name in names)) == (39, sorted(objects))


def test_the_robot_finger_s_clock_replaces_the_video_s_and_pushing_is_positive(shared):
    [clip] = load_clips(find_recordings(shared / "data/force/sponge_plasticine_push/sponge_centre"), WHOLE, 8)
    assert (clip.times_s[-1], clip.forces_n.max()) == pytest.approx((16.8, 3.1), abs=0.15)


def test_each_recording_has_its_own_sign_and_a_logger_s_error_code_is_refused(films, tmp_path):
    shutil.copytree(films, tmp_path, dirs_exist_ok=True)
    table = tmp_path / "sponge_01.csv"
    table.write_text(table.read_text().replace(",", ",-").replace("-force", "force"))
    assert np.array_equal(*(find_recordings(folder)[1].log.forces_n for folder in (films, tmp_path)))
    table.write_text(table.read_text().replace("\n1,-0.0", "\n1,-9999"))
    with pytest.raises(UserError, match=r"sponge_01\.csv:3: -9999 N"):
        find_recordings(tmp_path)
