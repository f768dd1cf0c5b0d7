# Opens both arms, palms up, in welcome.
keyframes:
  - {t: 0.8,
     LShoulderPitch: 40, LShoulderRoll: 28, LElbowYaw: -100, LElbowRoll: -35, LWristYaw: -70, LHand: 1,
     RShoulderPitch: 40, RShoulderRoll: -28, RElbowYaw: 100, RElbowRoll: 35, RWristYaw: 70, RHand: 1}
  - {t: 1.3,
     LShoulderPitch: 38, LShoulderRoll: 32, LElbowYaw: -100, LElbowRoll: -30, LWristYaw: -70, LHand: 1,
     RShoulderPitch: 38, RShoulderRoll: -32, RElbowYaw: 100, RElbowRoll: 30, RWristYaw: 70, RHand: 1}
