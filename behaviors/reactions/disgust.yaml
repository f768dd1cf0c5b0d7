when: {expression: disgust}
say:
  en:
    - Ew! Is something yucky?
    - Is that a yuck face? What don't you like?
  fr:
    - Beurk ! Quelque chose te dégoûte ?
    - Quelle grimace ! Qu'est-ce que tu n'aimes pas ?
motion: recoil
eyes: green
cooldown: 20
after: 0.5
