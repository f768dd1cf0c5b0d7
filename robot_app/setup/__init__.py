"""Getting ready: a project folder, a check of the robot, and examples to teach from."""
