title: Mirror game
languages: [en, fr]
steps:
  copy:
    say:
      en: Now I will be your mirror. Move your arms slowly, and I will copy you.
      fr: Maintenant, je suis ton miroir. Bouge doucement les bras, et je fais comme toi.
    eyes: cyan
    mirror: 15
    goto: finish
  finish:
    say:
      en: Phew! You have some good moves.
      fr: Ouf ! Tu bouges drôlement bien.
    motion: rest
    eyes: white
    end: true
