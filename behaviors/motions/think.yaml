# A hand near the chin, looking up.
keyframes:
  - {t: 0.9,
     HeadYaw: 8, HeadPitch: -8,
     RShoulderPitch: 15, RShoulderRoll: -6, RElbowYaw: 60, RElbowRoll: 84, RWristYaw: 50, RHand: 0.3}
  - {t: 1.7,
     HeadYaw: 10, HeadPitch: -8,
     RShoulderPitch: 15, RShoulderRoll: -6, RElbowYaw: 60, RElbowRoll: 84, RWristYaw: 50, RHand: 0.5}
