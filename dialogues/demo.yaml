title: A short game
languages: [en, fr]
steps:
  greet:
    say:
      en: Hello {name}! Shall we play?
      fr: Bonjour {name} ! On joue ?
    motion: wave
    eyes: cyan
    listen:
      timeout: 8
      answers:
        yes: {words: {en: [yes, okay], fr: oui}, gesture: nod, touch: head, goto: smile}
        no: {words: {en: no, fr: non}, gesture: shake, goto: goodbye}
      otherwise: goodbye
  smile:
    say:
      en: Hooray! Show me your biggest smile.
      fr: Youpi ! Fais-moi ton plus grand sourire.
    motion: cheer
    eyes: yellow
    trial:
      timeout: 5
      correct: {cue: smile}
      prompts: {en: Say cheese!, fr: Dis ouistiti !}
      reward: {en: What a lovely smile!, fr: Quel joli sourire !}
    goto: arms
  arms:
    say:
      en: Now put both arms up, like me!
      fr: Maintenant, lève les deux bras, comme moi !
    motion: arms_up
    trial:
      timeout: 5
      correct: {gesture: arms_up}
      prompts: {en: Reach for the sky!, fr: Touche le ciel !}
      reward: {say: {en: So tall!, fr: Tout là-haut !}, motion: clap, eyes: green}
    goto: goodbye
  goodbye:
    say:
      en: Thank you for playing. Goodbye!
      fr: Merci d'avoir joué. Au revoir !
    motion: wave
    eyes: cyan
    end: true
