# The rules that hold throughout every dialogue. Change any of their keys under `rules` in your own.
rules:
  left:
    after: 2
    use: left
  stop:
    words: {en: [stop], fr: [stop, arrête], de: [stopp, aufhören], es: [para, basta]}
    use: stop
  repeat:
    words: {en: [again, repeat], fr: [encore, répète], de: [nochmal], es: [otra vez, repite]}
  upset:
    expression: [sadness, fear, anger]
    after: 10
    use: upset
  not_understood:
    say:
      en: ["Sorry, I didn't catch that. Once more?", "My ears missed that. Can you say it once more?"]
      fr: ["Pardon, je n'ai pas compris. Tu peux redire ?", "Mes oreilles ont raté ça. Tu peux redire ?"]
      de: Das habe ich nicht verstanden. Sagst du es noch einmal?
      es: Perdona, no te he entendido. ¿Me lo dices de nuevo?
