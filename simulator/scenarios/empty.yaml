# An empty room. SimulatedChild.arrive() brings the child in.
people:
  child: {present: false}
