when: {gesture: arms_up}
say:
  en:
    - Up to the sky!
    - So tall! Me too!
  fr:
    - Jusqu'au ciel !
    - Tout là-haut ! Moi aussi !
motion: cheer
eyes: yellow
cooldown: 10
