"""The events that the manager takes and the commands that it gives."""
