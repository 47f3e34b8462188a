"""Frames, TLS, discovery and the SSH door. Nothing here knows about games."""
