# Slowly holds out one hand, head a little bowed.
keyframes:
  - {t: 0.9,
     HeadPitch: 6,
     RShoulderPitch: 35, RShoulderRoll: -6, RElbowYaw: 85, RElbowRoll: 25, RWristYaw: 85, RHand: 0.9}
  - {t: 1.4,
     HeadPitch: 6,
     RShoulderPitch: 33, RShoulderRoll: -6, RElbowYaw: 85, RElbowRoll: 22, RWristYaw: 85, RHand: 1}
