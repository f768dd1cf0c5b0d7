when: {gesture: wave}
say:
  en:
    - Hello to you too!
    - I can wave too!
  fr:
    - Coucou à toi aussi !
    - Moi aussi, je sais faire coucou !
motion: wave
eyes: cyan
cooldown: 10
