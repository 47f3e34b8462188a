"""The Recipe Rummy board."""
