"""Plays dialogues on the real manager in virtual time."""
