"""Facial expression from a 48x48 grey face."""
