# A pose to copy: elbows out, fists up.
hold: true
keyframes:
  - {t: 1.0,
     LShoulderPitch: 0, LShoulderRoll: 75, LElbowYaw: -90, LElbowRoll: -85, LWristYaw: 0, LHand: 0,
     RShoulderPitch: 0, RShoulderRoll: -75, RElbowYaw: 90, RElbowRoll: 85, RWristYaw: 0, RHand: 0}
