# Claps without letting the hands meet.
keyframes:
  - {t: 0.6,
     LShoulderPitch: 30, LShoulderRoll: 14, LElbowYaw: -50, LElbowRoll: -55, LWristYaw: -20, LHand: 1,
     RShoulderPitch: 30, RShoulderRoll: -14, RElbowYaw: 50, RElbowRoll: 55, RWristYaw: 20, RHand: 1}
  - {t: 0.85,
     LShoulderRoll: 0, LElbowRoll: -62,
     RShoulderRoll: 0, RElbowRoll: 62}
  - {t: 1.1,
     LShoulderRoll: 14, LElbowRoll: -55,
     RShoulderRoll: -14, RElbowRoll: 55}
  - {t: 1.35,
     LShoulderRoll: 0, LElbowRoll: -62,
     RShoulderRoll: 0, RElbowRoll: 62}
  - {t: 1.6,
     LShoulderPitch: 30, LShoulderRoll: 14, LElbowYaw: -50, LElbowRoll: -55, LWristYaw: -20, LHand: 1,
     RShoulderPitch: 30, RShoulderRoll: -14, RElbowYaw: 50, RElbowRoll: 55, RWristYaw: 20, RHand: 1}
