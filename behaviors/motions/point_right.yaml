# Points to the robot's own right. The head stays on the child, to see the answer.
hold: true
keyframes:
  - {t: 1.0, RShoulderPitch: 0, RShoulderRoll: -72, RElbowYaw: 0, RElbowRoll: 4, RWristYaw: 0, RHand: 1}
