when: {expression: neutral}
say:
  en:
    - I like having you here.
    - I wonder what you are thinking about.
    - Can you make a funny face for me?
  fr:
    - J'aime bien quand tu es là.
    - Je me demande à quoi tu penses.
    - Tu peux me faire une grimace ?
motion: [offer, think]
eyes: white
cooldown: 60
after: 10
