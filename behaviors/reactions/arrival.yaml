when: {partner: arrives}
say:
  en:
    - Hello there!
    - Oh, hello!
    - Hi! Nice to see you.
  fr:
    - Bonjour !
    - Oh, coucou !
    - Salut, toi !
motion: wave
eyes: cyan
cooldown: 15
