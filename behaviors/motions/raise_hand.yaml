# A pose to copy.
hold: true
keyframes:
  - {t: 1.0, RShoulderPitch: -80, RShoulderRoll: -15, RElbowYaw: 0, RElbowRoll: 4, RWristYaw: 0, RHand: 1}
