when: {expression: happiness}
say:
  en:
    - What a lovely smile!
    - Your smile makes me happy!
    - Is that a smile? I love it!
    - Smiling is my favourite!
  fr:
    - Quel joli sourire !
    - Ton sourire me fait plaisir !
    - C'est un sourire ? J'adore !
    - J'adore les sourires !
motion: [cheer, bounce, clap]
eyes: yellow
cooldown: 10
