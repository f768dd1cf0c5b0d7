# A pose to copy.
hold: true
keyframes:
  - {t: 1.0,
     LShoulderPitch: -80, LShoulderRoll: 15, LElbowYaw: 0, LElbowRoll: -4, LWristYaw: 0, LHand: 1,
     RShoulderPitch: -80, RShoulderRoll: -15, RElbowYaw: 0, RElbowRoll: 4, RWristYaw: 0, RHand: 1}
