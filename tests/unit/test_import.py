import pytest
import yaml

from tests.support import command

EXPORT = """# Choregraphe bezier export in Python.
import os; os.mkdir("ran")
names.append("HeadYaw")
times.append([1, 1.05])
keys.append([[0.0, [3, -0.3, 0], [3, 0.3, 0]],
  [3.0, [3, -0.3, 0], [3, 0, 0]]])
names.append("LKneePitch")
times.append([1])
keys.append([0.5])
try:
  motion.angleInterpolationBezier(names, times, keys)
except BaseException, err:
  print err
"""
XAR = """<ChoregrapheProject xmlns="http://example.org/project.xsd"><Box name="root"><Timeline fps="10"><ActuatorList>
<ActuatorCurve actuator="RElbowRoll" mute="0" unit="0"><Key frame="10" value="20"/>
<Key frame="25" value="60"/></ActuatorCurve>
<ActuatorCurve actuator="RHand" mute="0" unit="1"><Key frame="10" value="0.5"/></ActuatorCurve>
<ActuatorCurve actuator="HeadYaw" mute="1" unit="0"><Key frame="10" value="5"/></ActuatorCurve>
</ActuatorList></Timeline></Box></ChoregrapheProject>"""


@pytest.fixture(autouse=True)
def _in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_python_export_is_parsed_made_safe_and_never_run(write, tmp_path):
    result = command("import", write("My Look.py", EXPORT))
    assert "allow_legs is off: LKneePitch" in result.out
    assert "Clamped to the limits of a sitting NAO: HeadYaw" in result.out
    assert "Slowed" in result.out
    assert not (tmp_path / "ran").exists()
    assert command("check", write("d.yaml", "steps: {a: {motion: my_look, end: true}}")).status == 0


def test_a_xar_keeps_its_times_and_units_and_never_replaces_a_motion(write, tmp_path):
    for _ in range(2):
        command("import", write("bend.xar", XAR))
    keyframes = yaml.safe_load((tmp_path / "behaviors/motions/bend-2.yaml").read_text())["keyframes"]
    assert keyframes == [{"t": 1, "RElbowRoll": 20, "RHand": 0.5}, {"t": 2.5, "RElbowRoll": 60}]


def test_a_pepper_animation_loses_the_joints_that_nao_lacks(shared):
    result = command("import", shared / "naoqi/samples/CheckLeft_01.qianim")
    assert "NAO has no such joints: HipPitch, HipRoll, KneePitch" in result.out


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.py", EXPORT.replace("[1, 1.05]", "[1]"), "a.py:5:"),
        ("a.xar", XAR[:150], "a.xar:2:"),
        ("a.py", "", "no joint"),
    ],
    ids=["uneven", "cut", "empty"],
)
def test_a_bad_file_is_refused_with_its_place(write, name, content, expected):
    result = command("import", write(name, content))
    assert (result.status, expected in result.err) == (2, True)
