# Waves the right hand.
keyframes:
  - {t: 0.7, RShoulderPitch: -55, RShoulderRoll: -20, RElbowYaw: 40, RElbowRoll: 50, RWristYaw: 0, RHand: 1}
  - {t: 1.0, RShoulderRoll: -35, RElbowRoll: 20}
  - {t: 1.3, RShoulderRoll: -15, RElbowRoll: 60}
  - {t: 1.6, RShoulderRoll: -35, RElbowRoll: 20}
  - {t: 1.9, RShoulderPitch: -55, RShoulderRoll: -20, RElbowYaw: 40, RElbowRoll: 50, RWristYaw: 0, RHand: 1}
