"""Every service of the simulated robot."""

from simulator.services import life
from simulator.services.audio import ALAudioDevice
from simulator.services.behaviors import ALAnimationPlayer, ALBehaviorManager
from simulator.services.dialog import ALDialog
from simulator.services.leds import ALLeds
from simulator.services.memory import ALMemory
from simulator.services.motion import ALMotion
from simulator.services.posture import ALRobotPosture
from simulator.services.recognition import ALSpeechRecognition
from simulator.services.service import Module
from simulator.services.speech import ALAnimatedSpeech, ALTextToSpeech
from simulator.services.system import ALBattery, ALSystem
from simulator.services.tracker import ALTracker
from simulator.services.video import ALVideoDevice

NAOQI_SERVICES: tuple[type[Module], ...] = (
    ALAnimatedSpeech,
    ALAnimationPlayer,
    ALAudioDevice,
    life.ALAutonomousBlinking,
    life.ALAutonomousLife,
    life.ALAutonomousMoves,
    life.ALBackgroundMovement,
    life.ALBasicAwareness,
    ALBattery,
    ALBehaviorManager,
    ALDialog,
    ALLeds,
    life.ALListeningMovement,
    ALMemory,
    ALMotion,
    ALRobotPosture,
    life.ALSpeakingMovement,
    ALSpeechRecognition,
    ALSystem,
    ALTextToSpeech,
    ALTracker,
    ALVideoDevice,
)
