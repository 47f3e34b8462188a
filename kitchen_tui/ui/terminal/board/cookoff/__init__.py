"""The Cook-Off board."""
