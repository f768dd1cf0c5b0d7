# A hand towards its own chest.
keyframes:
  - {t: 0.8, RShoulderPitch: 38, RShoulderRoll: -10, RElbowYaw: 35, RElbowRoll: 80, RWristYaw: 40, RHand: 0.8}
  - {t: 1.5, RShoulderPitch: 38, RShoulderRoll: -10, RElbowYaw: 35, RElbowRoll: 82, RWristYaw: 40, RHand: 0.8}
