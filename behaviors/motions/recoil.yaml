# Turns away a little, one palm out.
keyframes:
  - {t: 0.6,
     HeadYaw: 12, HeadPitch: -4,
     RShoulderPitch: 15, RShoulderRoll: -8, RElbowYaw: 70, RElbowRoll: 65, RWristYaw: -70, RHand: 1}
  - {t: 1.2,
     HeadYaw: 10, HeadPitch: -4,
     RShoulderPitch: 18, RShoulderRoll: -10, RElbowYaw: 70, RElbowRoll: 60, RWristYaw: -70, RHand: 1}
