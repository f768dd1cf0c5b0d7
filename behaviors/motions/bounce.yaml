# A happy wiggle of the forearms.
keyframes:
  - {t: 0.5,
     LShoulderPitch: 35, LShoulderRoll: 14, LElbowYaw: -80, LElbowRoll: -75, LHand: 0.2,
     RShoulderPitch: 35, RShoulderRoll: -14, RElbowYaw: 80, RElbowRoll: 40, RHand: 0.2}
  - {t: 0.85,
     LElbowRoll: -40,
     RElbowRoll: 75}
  - {t: 1.2,
     LElbowRoll: -75,
     RElbowRoll: 40}
