"""The network that reads moving gestures from the arms, and how it is taught."""
