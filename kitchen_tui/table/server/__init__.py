"""The referee, and all that it needs to run a table."""
