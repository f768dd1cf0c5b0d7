# A child who does nothing, until a person or a test plays it through the SimulatedChild service.
people:
  child: {}
