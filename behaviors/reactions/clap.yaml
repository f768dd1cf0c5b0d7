when: {gesture: clap}
say:
  en:
    - Clap, clap, hooray!
    - Thank you, thank you!
  fr:
    - Bravo, bravo !
    - Merci, merci !
motion: clap
eyes: yellow
cooldown: 10
