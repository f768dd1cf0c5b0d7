# Plays along with dialogues/gentle_hands.yaml: too hard, then too soft, then just right.
sponge: true
people:
  child:
    replies:
      - {when: [Press the sponge, Appuie sur], press_n: 8, times: 1}
      - {when: [Try again, Essaie encore], press_n: 1.1, times: 1}
      - {when: [Press the sponge, Try again, Appuie sur, Essaie encore], press_n: 3.3}
