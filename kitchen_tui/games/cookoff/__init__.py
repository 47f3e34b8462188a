"""Cook-Off: a memory race through a pantry of face-down tiles."""
