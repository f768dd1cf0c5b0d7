# Lowers the arms over four and a half seconds.
hold: true
keyframes:
  - {t: 4.5,
     LShoulderPitch: 50, LShoulderRoll: 18, LElbowYaw: -45, LElbowRoll: -55, LWristYaw: 20, LHand: 0.4,
     RShoulderPitch: 50, RShoulderRoll: -18, RElbowYaw: 45, RElbowRoll: 55, RWristYaw: -20, RHand: 0.4}
