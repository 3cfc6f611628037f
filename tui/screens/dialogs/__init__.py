"""Panels that open over a screen and ask one thing."""
