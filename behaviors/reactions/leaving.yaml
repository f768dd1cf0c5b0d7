when: {partner: leaves}
say:
  en:
    - Bye for now!
    - See you later!
    - Come back any time!
  fr:
    - Au revoir !
    - À plus tard !
    - Reviens quand tu veux !
motion: wave
eyes: blue
cooldown: 15
