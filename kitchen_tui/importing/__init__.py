"""From the recipes that people already have to a deck.

`reading` finds each recipe's title and ingredient lines. `dishes` works out which foods matter to it.
`choosing` picks the foods and the dishes together, and `making` turns that choice into a deck file.
"""
