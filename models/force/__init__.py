"""Contact force from video: two papers' networks, their baselines, and a small one of our own."""
