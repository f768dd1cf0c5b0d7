# Points to the robot's own left. The head stays on the child, to see the answer.
hold: true
keyframes:
  - {t: 1.0, LShoulderPitch: 0, LShoulderRoll: 72, LElbowYaw: 0, LElbowRoll: -4, LWristYaw: 0, LHand: 1}
