"""What the robot's camera shows, and the pixel formats it delivers."""
