"""What each game grows from: one folder per game, with its rulebook and decks."""
