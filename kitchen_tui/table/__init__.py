"""The referee, the messages it speaks, and the client's end of them."""

from kitchen_tui import text
from net.words import translate_with

translate_with(text)  # net/ knows nothing of Kitchen, and players reach it only through a table
