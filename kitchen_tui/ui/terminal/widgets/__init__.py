"""What every screen is built from: stock Textual widgets, with the little that Kitchen adds to each."""
