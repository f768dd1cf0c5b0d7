"""The people in front of the robot: where they are, what they do, and how they answer."""
