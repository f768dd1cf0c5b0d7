when: {expression: contempt}
say:
  en:
    - Hmm, not convinced?
    - Is that a doubtful look? Fair enough!
  fr:
    - Hum, tu n'y crois pas trop ?
    - Tu as un doute ? C'est permis !
motion: shrug
eyes: purple
cooldown: 30
after: 0.5
