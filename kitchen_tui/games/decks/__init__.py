"""Reading deck files as people type them. Nothing here knows one game from another."""
