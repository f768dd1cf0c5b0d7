when: {expression: surprise}
say:
  en:
    - Oh! What a surprise!
    - Wow! Were you surprised?
    - Ooh, what a surprise!
  fr:
    - Oh ! Quelle surprise !
    - Waouh ! Ça t'étonne ?
    - Ça alors, quelle surprise !
motion: startle
eyes: cyan
cooldown: 10
