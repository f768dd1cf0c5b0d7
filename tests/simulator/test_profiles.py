import time

import pytest

from simulator.testing import PATIENCE_S


def service_names(nao):
    return {service["name"] for service in nao.connect().services()}


def test_naoqi_2_1_has_only_the_older_ways_to_calm_the_robot(start_nao):
    nao = start_nao("--naoqi", "2.1", scenario={"robot": {"topics": {"/home/nao/hi.top": "topic: ~hi()"}}})
    awareness, moves, dialog = map(nao.service, ("ALBasicAwareness", "ALAutonomousMoves", "ALDialog"))
    assert nao.service("ALSystem").systemVersion() == "2.1.4.13"
    assert not service_names(nao) & {"ALBackgroundMovement", "ALAnimationPlayer"}
    assert not hasattr(awareness, "setEnabled") and not hasattr(dialog, "loadTopicContent")
    assert dialog.loadTopic("/home/nao/hi.top") == "hi"

    assert awareness.isAwarenessRunning()
    awareness.stopAwareness()
    moves.setBackgroundStrategy("none")
    assert not awareness.isAwarenessRunning() and moves.getBackgroundStrategy() == "none"

    video = nao.service("ALVideoDevice")
    image = video.getImageRemote(video.subscribe("test", 0, 0, 30))
    assert image[4] == pytest.approx(time.time(), abs=60) and image[8] == pytest.approx(0.5315, abs=1e-3)


def test_the_virtual_robot_lacks_hardware_and_is_never_limp(start_nao):
    nao = start_nao("--naoqi", "virtual", scenario={"robot": {"life": "disabled"}})
    assert not service_names(nao) & {"ALSystem", "ALAudioDevice", "ALSpeechRecognition", "ALLeds"}
    assert nao.service("ALMemory").getDataList("Device/") == []
    with pytest.raises(RuntimeError, match="Data not found RobotConfig/Body/Type"):
        nao.service("ALMemory").getData("RobotConfig/Body/Type")
    assert nao.service("ALBehaviorManager").getInstalledBehaviors() == []
    nao.service("ALMotion").angleInterpolationWithSpeed("HeadYaw", 0.5, 1.0)
    assert nao.service("ALMotion").getAngles("HeadYaw", True) == pytest.approx([0.5])


def test_every_service_answers_ping(calm_nao):
    names = service_names(calm_nao) - {"ServiceDirectory"}
    assert len(names) > 20 and all(calm_nao.service(name).ping() for name in names)


def test_memory_announces_raised_events_but_not_inserted_data(calm_nao):
    memory, events = calm_nao.connect().service("ALMemory"), calm_nao.events("App/Lease")
    memory.insertData("App/Lease", ["quiet", 1.5])
    assert memory.getData("App/Lease") == ["quiet", 1.5]
    memory.raiseEvent("App/Lease", "loud")
    assert events.get(timeout=PATIENCE_S) == "loud"
    memory.removeData("App/Lease")
    assert memory.getListData(["App/Lease"]) == [None]


@pytest.mark.parametrize("color", [[0x00FF00], ["green"], [0.0, 1.0, 0.0]])
def test_eye_colours_can_be_given_three_ways(shared_nao, color):
    leds = shared_nao.service("ALLeds")
    leds.on("AllLeds")
    leds.fadeRGB("FaceLeds", *color, 0.0)
    assert leds.getIntensity("FaceLedLeft0") == [0.0, 1.0, 0.0]
