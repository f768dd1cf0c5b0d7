variables: {pet: fish}
steps:
  ask:
    say: Hello {name}. Shall we play?
    listen:
      timeout: 30
      answers:
        yes: {words: yes, goto: agreed}
        no: {words: no, goto: declined}
      otherwise: declined
  declined: {assent: refused, say: That is fine., end: true}
  agreed: {assent: given, goto: name_it}
  name_it:
    say: Say {pet}.
    trial: {timeout: 30, correct: {words: "{pet}"}, wrong: {words: cow}, prompts: Try again.}
    goto: bye
  bye: {say: Bye., end: true}
