"""Paints the room and its people as the robot's camera would see them."""
