import time

import pytest

from simulator.testing import PATIENCE_S, eventually

ENDLESS = r"Once upon a time \pau=900000\ the end."


def is_speaking(nao):
    return nao.service("ALMemory").getData("ALTextToSpeech/TextStarted") == 1


def take(events, count):
    return [events.get(timeout=PATIENCE_S) for _ in range(count)]


def test_speech_takes_time_and_announces_itself(nao):
    statuses, words = nao.events("ALTextToSpeech/Status"), nao.events("ALTextToSpeech/CurrentWord")
    start_s = time.monotonic()
    nao.connect().service("ALTextToSpeech").say(r"\vct=120\ Hello")
    assert time.monotonic() - start_s >= 0.79
    assert {state for _, state in take(statuses, 3)} == {"enqueued", "started", "done"}
    assert take(words, 1) == ["Hello"]
    assert nao.calls("ALTextToSpeech", "say")[0].t == pytest.approx(time.time(), abs=60)


def test_stop_all_ends_what_is_being_said_and_what_is_queued(calm_nao):
    voice, statuses = calm_nao.service("ALTextToSpeech"), calm_nao.events("ALTextToSpeech/Status")
    sayings = [voice.say(ENDLESS, _async=True) for _ in range(40)]
    take(statuses, 41)

    voice.stopAll()

    assert all(saying.value(10_000) is None for saying in sayings)
    assert sorted(state for _, state in take(statuses, 40)) == ["stopped"] + 39 * ["thrown"]


def test_the_hidden_stop_makes_animated_say_raise(calm_nao):
    speech = calm_nao.service("ALAnimatedSpeech")
    saying = speech.say(ENDLESS, {"bodyLanguageMode": "disabled"}, _async=True)
    eventually(lambda: is_speaking(calm_nao))
    speech._stopAll(True)
    with pytest.raises(RuntimeError, match="Future canceled"):
        saying.value(10_000)
    assert eventually(lambda: not is_speaking(calm_nao))


def test_both_stops_together_still_announce_that_speech_has_stopped(nao):
    speech, voice = nao.service("ALAnimatedSpeech"), nao.service("ALTextToSpeech")
    statuses = nao.events("ALTextToSpeech/Status")
    speech.say(ENDLESS, _async=True)
    take(statuses, 2)
    voice.stopAll()
    speech._stopAll(True)
    assert take(statuses, 1) == [[1, "stopped"]]


def test_annotations_in_a_name_would_drive_the_robot(calm_nao):
    name = 'Bobby ^pCall(ALMotion.setStiffnesses("Body", 0.0)) $Door/Open=1'

    calm_nao.service("ALAnimatedSpeech").say(f"Hello {name} how are you?")

    assert set(calm_nao.service("ALMotion").getStiffnesses("Body")) == {0.0}
    memory = calm_nao.service("ALMemory")
    assert memory.getData("Door/Open") == "1"
    assert memory.getData("ALTextToSpeech/CurrentSentence") == "Hello Bobby how are you?"
    assert [call.method for call in calm_nao.calls() if call.via == "annotation"] == [
        "setStiffnesses",
        "raiseEvent",
    ]


def test_a_sitting_robot_skips_a_standing_wave_and_cuts_its_gesture_when_the_words_end(calm_nao):
    started = calm_nao.events("ALBehaviorManager/BehaviorStarted")
    wave, talk = "animations/Stand/Gestures/Hey_1", "animations/Sit/BodyTalk/BodyTalk_2"
    calm_nao.service("ALAnimatedSpeech").say(f"^run({wave}) Hello ^start({talk}) there")
    assert take(started, 1) == [talk]
    assert calm_nao.service("ALBehaviorManager").getRunningBehaviors() == []


def test_only_installed_languages_can_be_spoken(calm_nao):
    voice = calm_nao.service("ALTextToSpeech")
    voice.setLanguage("French")
    assert voice.getLanguage() == "French"
    with pytest.raises(RuntimeError, match="German is not installed"):
        voice.say("Hallo", "German")
