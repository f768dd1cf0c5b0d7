"""The state and behavior of the simulated robot, free of the qi wire."""
