import pytest

from robot_app.body import nao


def test_joints_come_in_naoqis_body_order():
    in_chains = [joint for chain in ("Head", "LArm", "LLeg", "RLeg", "RArm") for joint in nao().chains[chain]]
    assert list(nao().joints) == in_chains and len(in_chains) == 26


def test_every_posture_is_within_the_limits():
    for posture in nao().postures.values():
        assert {joint: nao().clamp(joint, angle) for joint, angle in posture.items()} == posture


def test_a_mirrored_arm_has_the_same_reach():
    for name in nao().chains["LArm"]:
        joint = nao().joints[name]
        (twin, one_end), (_, other_end) = nao().mirror(name, joint.min_rad), nao().mirror(name, joint.max_rad)
        assert sorted([one_end, other_end]) == [nao().joints[twin].min_rad, nao().joints[twin].max_rad]


def test_mirroring_turns_the_head_the_other_way_and_keeps_its_pitch():
    assert nao().mirror("HeadYaw", 0.4) == ("HeadYaw", -0.4)
    assert nao().mirror("HeadPitch", 0.4) == ("HeadPitch", 0.4)


def test_the_head_nods_less_as_it_turns():
    assert nao().head_pitch_range(0) == (-0.672, 0.5149)
    assert nao().head_pitch_range(-(1.09 + 1.527) / 2) == pytest.approx((-0.38, 0.25))
    assert nao().head_pitch_range(3) == (-0.4491, 0.33)
