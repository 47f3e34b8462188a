"""Being at a table: its lobby, its chat and all that surrounds the board."""
