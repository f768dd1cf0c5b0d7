# One open hand towards the child: your turn.
keyframes:
  - {t: 0.7, RShoulderPitch: 35, RShoulderRoll: -10, RElbowYaw: 90, RElbowRoll: 35, RWristYaw: 80, RHand: 1}
  - {t: 1.3, RShoulderPitch: 35, RShoulderRoll: -10, RElbowYaw: 90, RElbowRoll: 30, RWristYaw: 80, RHand: 1}
