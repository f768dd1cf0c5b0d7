"""From camera frames to what is seen in them."""
