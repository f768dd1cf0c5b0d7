# Palms up: who knows?
keyframes:
  - {t: 0.6,
     LShoulderPitch: 50, LShoulderRoll: 24, LElbowYaw: -110, LElbowRoll: -70, LWristYaw: -70, LHand: 1,
     RShoulderPitch: 50, RShoulderRoll: -24, RElbowYaw: 110, RElbowRoll: 70, RWristYaw: 70, RHand: 1}
  - {t: 1.1,
     LShoulderPitch: 48, LShoulderRoll: 26, LElbowYaw: -110, LElbowRoll: -72, LWristYaw: -70, LHand: 1,
     RShoulderPitch: 48, RShoulderRoll: -26, RElbowYaw: 110, RElbowRoll: 72, RWristYaw: 70, RHand: 1}
