when: {expression: sadness}
say:
  en:
    - Are you sad? I am here.
    - It is okay to feel sad.
    - Feeling sad? I am with you.
  fr:
    - Tu es triste ? Je suis là.
    - On a le droit d'être triste.
    - Un chagrin ? Je reste avec toi.
motion: comfort
eyes: blue
cooldown: 20
