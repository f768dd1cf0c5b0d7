# Both hands in the air, with a bounce.
keyframes:
  - {t: 0.7,
     LShoulderPitch: -65, LShoulderRoll: 22, LElbowYaw: -60, LElbowRoll: -20, LWristYaw: 0, LHand: 1,
     RShoulderPitch: -65, RShoulderRoll: -22, RElbowYaw: 60, RElbowRoll: 20, RWristYaw: 0, RHand: 1}
  - {t: 1.0,
     LShoulderPitch: -45, LShoulderRoll: 22, LElbowYaw: -60, LElbowRoll: -50, LWristYaw: 0, LHand: 0.2,
     RShoulderPitch: -45, RShoulderRoll: -22, RElbowYaw: 60, RElbowRoll: 50, RWristYaw: 0, RHand: 0.2}
  - {t: 1.3,
     LShoulderPitch: -65, LShoulderRoll: 22, LElbowYaw: -60, LElbowRoll: -20, LWristYaw: 0, LHand: 1,
     RShoulderPitch: -65, RShoulderRoll: -22, RElbowYaw: 60, RElbowRoll: 20, RWristYaw: 0, RHand: 1}
