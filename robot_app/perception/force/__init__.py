"""Contact force, read from how an object deforms."""
