# The child smiles while an adult crosses the room behind, and then another child stops to watch.
people:
  child:
    timeline:
      - {at_s: 5, face: happiness, for_s: 4}
  teacher:
    look: adult
    present: false
    distance_m: 2.0
    left_m: 0.6
    up_m: 0.5
    timeline:
      - {at_s: 2, do: arrive, for_s: 4}
      - {at_s: 7, do: leave}
  classmate:
    look: sam
    present: false
    distance_m: 1.5
    left_m: -0.5
    timeline:
      - {at_s: 10, do: arrive, face: surprise}
      - {at_s: 16, do: leave}
