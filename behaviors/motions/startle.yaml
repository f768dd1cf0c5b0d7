# Hands fly up and the head draws back.
keyframes:
  - {t: 0.45,
     HeadPitch: -8,
     LShoulderPitch: 15, LShoulderRoll: 22, LElbowYaw: -85, LElbowRoll: -80, LWristYaw: 40, LHand: 1,
     RShoulderPitch: 15, RShoulderRoll: -22, RElbowYaw: 85, RElbowRoll: 80, RWristYaw: -40, RHand: 1}
  - {t: 0.9,
     HeadPitch: -7,
     LShoulderPitch: 18, LShoulderRoll: 22, LElbowYaw: -85, LElbowRoll: -78, LWristYaw: 40, LHand: 1,
     RShoulderPitch: 18, RShoulderRoll: -22, RElbowYaw: 85, RElbowRoll: 78, RWristYaw: -40, RHand: 1}
