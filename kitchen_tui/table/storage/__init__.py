"""What is kept on this machine: saved games, decks and preferences."""
