# Small talking gestures.
keyframes:
  - {t: 0.7, LShoulderPitch: 45, LShoulderRoll: 18, LElbowYaw: -90, LElbowRoll: -55, LWristYaw: -50, LHand: 0.8}
  - {t: 1.4,
     LShoulderPitch: 48, LShoulderRoll: 14, LElbowYaw: -70, LElbowRoll: -62, LWristYaw: -20, LHand: 0.5,
     RShoulderPitch: 42, RShoulderRoll: -20, RElbowYaw: 95, RElbowRoll: 50, RWristYaw: 55, RHand: 0.9}
  - {t: 2.1, RShoulderPitch: 46, RShoulderRoll: -14, RElbowYaw: 75, RElbowRoll: 60, RWristYaw: 30, RHand: 0.6}
