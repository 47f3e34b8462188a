"""The table screen: its lobby, its chat, its menus, and the place for a board."""
