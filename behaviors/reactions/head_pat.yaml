when: {touch: head}
say:
  en:
    - Hee hee, that tickles!
    - What a gentle pat.
  fr:
    - Hi hi, ça chatouille !
    - Quelle douce caresse.
motion: bounce
eyes: pink
cooldown: 8
