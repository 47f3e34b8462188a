"""Frames, TLS, discovery, and the SSH and browser doors. Nothing here knows about games."""
