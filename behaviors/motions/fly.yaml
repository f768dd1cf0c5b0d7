# Flaps both arms like wings.
keyframes:
  - {t: 0.8,
     LShoulderPitch: 30, LShoulderRoll: 70, LElbowYaw: 0, LElbowRoll: -5, LWristYaw: 0, LHand: 1,
     RShoulderPitch: 30, RShoulderRoll: -70, RElbowYaw: 0, RElbowRoll: 5, RWristYaw: 0, RHand: 1}
  - {t: 1.3,
     LShoulderPitch: 45, LShoulderRoll: 40,
     RShoulderPitch: 45, RShoulderRoll: -40}
  - {t: 1.8,
     LShoulderPitch: 20, LShoulderRoll: 72,
     RShoulderPitch: 20, RShoulderRoll: -72}
  - {t: 2.3,
     LShoulderPitch: 45, LShoulderRoll: 40,
     RShoulderPitch: 45, RShoulderRoll: -40}
