title: The child is out of sight
languages: [en, fr, de, es]
steps:
  call:
    say:
      en: I can't see you. I will wait here for you.
      fr: Je ne te vois plus. Je t'attends ici.
      de: Ich sehe dich nicht. Ich warte hier auf dich.
      es: No te veo. Te espero aquí.
    listen:
      timeout: 30
      reprompts:
        - en: If you want to keep playing, come back or touch my head.
          fr: Si tu veux continuer, reviens ou touche ma tête.
          de: Wenn du weiterspielen willst, komm zurück oder berühre meinen Kopf.
          es: Si quieres seguir jugando, vuelve o tócame la cabeza.
      answers:
        back: {cue: face, touch: head, goto: welcome_back}
      otherwise: goodbye
  welcome_back:
    say: {en: There you are!, fr: Te revoilà !, de: Da bist du ja!, es: ¡Ahí estás!}
    eyes: white
    end: true
  goodbye:
    say:
      en: We can play another time. Bye for now!
      fr: On jouera une autre fois. Au revoir !
      de: Wir spielen ein anderes Mal. Tschüss!
      es: Jugaremos otro día. ¡Adiós!
    end: session
