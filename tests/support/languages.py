from kitchen_tui.text import Reader, reading, tr


def said_in(code, message, **arguments):
    """A message as that language's catalogue has it, which must differ from the English."""
    with reading(Reader(code)):
        words = str(tr(message, **arguments))
    assert words != message.format(**arguments)
    return words
