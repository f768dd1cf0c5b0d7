# Lowers both palms, slowly.
keyframes:
  - {t: 0.9,
     LShoulderPitch: 20, LShoulderRoll: 14, LElbowYaw: -70, LElbowRoll: -50, LWristYaw: 70, LHand: 1,
     RShoulderPitch: 20, RShoulderRoll: -14, RElbowYaw: 70, RElbowRoll: 50, RWristYaw: -70, RHand: 1}
  - {t: 2.0,
     LShoulderPitch: 42, LShoulderRoll: 16, LElbowYaw: -70, LElbowRoll: -25, LWristYaw: 70, LHand: 1,
     RShoulderPitch: 42, RShoulderRoll: -16, RElbowYaw: 70, RElbowRoll: 25, RWristYaw: -70, RHand: 1}
