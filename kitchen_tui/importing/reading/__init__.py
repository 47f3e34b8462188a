"""From files to recipes. `files` is the way in, and each other module reads one format."""
