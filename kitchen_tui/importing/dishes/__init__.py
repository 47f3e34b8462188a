"""What a recipe comes to in a game: its foods in order of importance, and a name that fits a card."""
