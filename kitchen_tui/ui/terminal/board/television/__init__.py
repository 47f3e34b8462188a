"""A watcher's large window, laid out to be read from a sofa.

`frame` places what every game has, and each game's `television` module fills the stage between.
"""
