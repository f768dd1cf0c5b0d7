title: Hello
start: greet
steps:
  greet:
    say: Hello {name}! Shall we play?
    motion: wave
    listen:
      timeout: 8
      answers:
        yes: {words: [yes, yeah, okay], gesture: nod, touch: head, goto: play}
        no: {words: [no, nope], gesture: shake, goto: bye}
      otherwise: bye
  play:
    say: Hooray!
    goto: bye
  bye:
    say: Goodbye!
    end: true
