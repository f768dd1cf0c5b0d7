# Raises the arms over four seconds.
hold: true
keyframes:
  - {t: 1.0,
     LShoulderPitch: 45, LShoulderRoll: 28, LElbowYaw: -90, LElbowRoll: -25, LWristYaw: -60, LHand: 1,
     RShoulderPitch: 45, RShoulderRoll: -28, RElbowYaw: 90, RElbowRoll: 25, RWristYaw: 60, RHand: 1}
  - {t: 4.0,
     LShoulderPitch: -45, LShoulderRoll: 45, LElbowYaw: -60, LElbowRoll: -15, LWristYaw: -60, LHand: 1,
     RShoulderPitch: -45, RShoulderRoll: -45, RElbowYaw: 60, RElbowRoll: 15, RWristYaw: 60, RHand: 1}
