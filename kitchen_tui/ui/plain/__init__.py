"""The line mode, for screen readers and braille displays: one line per event, and typed words."""
