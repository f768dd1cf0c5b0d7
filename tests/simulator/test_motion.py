import time

import numpy as np
import pytest

from simulator.testing import eventually


def angle(motion, joint):
    return motion.getAngles(joint, True)[0]


def test_it_starts_sitting_and_limp_and_a_limp_head_ignores_commands(nao):
    motion = nao.service("ALMotion")
    assert nao.service("ALRobotPosture").getPosture() == "Sit"
    assert set(motion.getStiffnesses("Body")) == {0.0}
    before = motion.getAngles("Head", True)
    motion.angleInterpolation("HeadYaw", 1.0, 0.3, True)
    assert motion.getAngles("Head", True) == before


def test_joints_stop_at_their_limits_and_the_head_clears_the_shoulder(calm_nao):
    motion = calm_nao.service("ALMotion")
    motion.setAngles(["HeadYaw", "HeadPitch", "LShoulderRoll"], [1.527, 9, 9], 1.0)
    assert eventually(
        lambda: motion.getAngles(["Head", "LShoulderRoll"], True) == pytest.approx([1.527, 0.2, 1.3265])
    )
    key = "Device/SubDeviceList/HeadYaw/Position/Sensor/Value"
    assert calm_nao.service("ALMemory").getData(key) == pytest.approx(1.527)


def test_a_joint_is_never_faster_than_it_was_told(calm_nao):
    motion = calm_nao.service("ALMotion")
    start_rad, start_s = angle(motion, "HeadYaw"), time.monotonic()
    motion.setAngles("HeadYaw", 2.0, 0.05)
    travelled_rad = eventually(lambda: max(0, angle(motion, "HeadYaw") - start_rad - 0.05)) + 0.05
    assert travelled_rad <= 0.05 * 8.268 * (time.monotonic() - start_s)


def test_a_second_motion_waits_for_its_joint_until_the_first_is_killed_or_done(calm_nao):
    motion = calm_nao.service("ALMotion")
    first = motion.angleInterpolation("Head", [0.1, 0.1], 60.0, True, _async=True)
    second = motion.angleInterpolation("HeadYaw", [-0.3], [0.2], True, _async=True)
    motion.angleInterpolation("LHand", 1.0, 0.3, True)
    assert not second.isFinished() and not motion.areResourcesAvailable(["HeadYaw"])

    motion.killTasksUsingResources(["HeadPitch"])

    assert first.value(10_000) is None and second.value(10_000) is None
    assert angle(motion, "HeadYaw") == pytest.approx(-0.3)


def test_relative_and_bezier_motions_end_on_their_last_key(calm_nao):
    motion = calm_nao.service("ALMotion")
    handles = [3, -0.05, 0.0], [3, 0.05, 0.0]
    motion.angleInterpolationBezier(["HeadYaw"], [[0.15, 0.3]], [[[0.3, *handles], [0.1, *handles]]])
    motion.angleInterpolation("HeadYaw", [0.1, 0.2], [0.1, 0.2], False)
    assert angle(motion, "HeadYaw") == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("method", "args", "message"),
    [
        ("setAngles", ("Tail", 0.0, 0.2), "no joint or chain named 'Tail'"),
        ("setAngles", ("Head", [0.0, 0.0, 0.0], 0.2), "Expected 2 numbers"),
        ("setAngles", ("Head", 0.0), "Arguments types did not match for setAngles"),
        ("setAngles", ("Head", float("nan"), 0.2), "Expected a number"),
        ("setAngles", ("Head", 0.0, 1.5), "fraction of maximum speed"),
        ("angleInterpolation", ("HeadYaw", [0.1, 0.2], [1.0, 0.5], True), "increasing"),
        ("angleInterpolation", ("HeadYaw", 2.0, 0.05, True), "maximum velocity"),
        ("moveTo", (1.0, 0.0, 0.0), "does not simulate walking"),
        ("levitate", (), "Can't find method"),
    ],
)
def test_wrong_calls_raise_without_a_traceback(shared_nao, method, args, message):
    with pytest.raises(RuntimeError, match=message) as raised:
        shared_nao.service("ALMotion").call(method, *args)
    assert ".py" not in str(raised.value)


@pytest.mark.parametrize("call", [("ALMotion", "wakeUp"), ("ALAutonomousLife", "setState", "solitary")])
def test_waking_gets_a_sitting_robot_to_its_feet(calm_nao, call):
    service, *method_and_args = call
    calm_nao.service(service).call(*method_and_args, _async=True)
    assert eventually(lambda: calm_nao.service("ALRobotPosture").getPosture() != "Sit")


def test_on_2_1_a_crouching_robot_counts_as_standing_and_stands_up(start_nao):
    nao = start_nao("--naoqi", "2.1", scenario={"robot": {"posture": "Crouch"}})
    posture, motion = nao.service("ALRobotPosture"), nao.service("ALMotion")
    assert posture.getPostureFamily() == "Standing"

    assert posture.goToPosture("StandZero", 1.0)

    assert posture.getPosture() == "StandZero" and motion.robotIsWakeUp()
    camera = np.reshape(motion.getTransform("CameraTop", 2, True), (4, 4))
    assert camera[:3, 3] == pytest.approx([0.0587, 0, 0.5232], abs=0.001)


def test_awareness_takes_the_head_back_until_it_is_switched_off(calm_nao):
    motion, life = calm_nao.service("ALMotion"), calm_nao.service("ALAutonomousLife")
    life.setAutonomousAbilityEnabled("BasicAwareness", True)
    motion.angleInterpolationWithSpeed("HeadYaw", 1.2, 1.0)
    assert eventually(lambda: angle(motion, "HeadYaw") < 1.1)

    calm_nao.service("ALBasicAwareness").setEnabled(False)
    motion.angleInterpolationWithSpeed("HeadYaw", 1.2, 1.0)
    time.sleep(0.5)

    assert angle(motion, "HeadYaw") == pytest.approx(1.2)


def test_the_tracker_aims_camera_and_arm_at_a_point(calm_nao):
    motion, tracker = calm_nao.service("ALMotion"), calm_nao.service("ALTracker")
    target_m = np.array([1.0, 0.5, 0.4])
    tracker.lookAt(target_m.tolist(), 0, 1.0, False)
    tracker.pointAt("LArm", target_m.tolist(), 0, 1.0)
    for part, tolerance in ("CameraTop", 1e-5), ("LArm", 5e-3):
        pose = np.reshape(motion.getTransform(part, 0, True), (4, 4))
        towards = target_m - pose[:3, 3]
        assert pose[:3, 0] @ towards / np.linalg.norm(towards) == pytest.approx(1, abs=tolerance)


def test_behaviors_and_animations_run_until_they_are_stopped(calm_nao):
    manager = calm_nao.service("ALBehaviorManager")
    manager.startBehavior("dance")
    talking = calm_nao.service("ALAnimationPlayer").run(
        "animations/[posture]/BodyTalk/BodyTalk_1", _async=True
    )
    assert eventually(lambda: manager.isBehaviorRunning("animations/Sit/BodyTalk/BodyTalk_1"))

    talking.cancel()
    talking.wait(10_000)
    assert talking.isCanceled() and eventually(lambda: manager.getRunningBehaviors() == ["dance"])
    manager.stopAllBehaviors()
    assert manager.getRunningBehaviors() == []
    with pytest.raises(RuntimeError, match="not installed"):
        manager.runBehavior("juggle")
