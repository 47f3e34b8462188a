"""Recipe Rummy: draw and discard to collect the exact measures of a secret recipe."""
