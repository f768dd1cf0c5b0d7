title: Goodbye
languages: [en, fr]
steps:
  ask:
    say:
      en: It is nearly time to go. Did you have fun?
      fr: C'est bientôt l'heure. Est-ce que ça t'a plu ?
    motion: offer
    listen:
      timeout: 7
      answers:
        yes: {words: {en: [yes, yeah], fr: [oui, ouais]}, gesture: nod, touch: head, goto: glad}
        no: {words: {en: no, fr: non}, gesture: shake, goto: honest}
      otherwise: farewell
  glad:
    say: {en: So did I!, fr: À moi aussi !}
    motion: bounce
    eyes: yellow
    goto: farewell
  honest:
    say:
      en: Thank you for telling me. That helps me get better.
      fr: Merci de me le dire. Ça m'aide à m'améliorer.
    motion: nod
    goto: farewell
  farewell:
    say:
      en: Thank you for playing with me, {name}. Goodbye!
      fr: Merci d'avoir joué avec moi, {name}. Au revoir !
    motion: wave
    eyes: cyan
    end: true
