"""The page that a phone plays on. The host runs a presenter for each one, and sends it elements to show.

`site` is what the browser door sees. A `visit` follows one browser through its connections. `screen` and
the modules that it calls turn the presenter's data into `elements`, and `page/` holds the files that a
browser loads: a style sheet, and a script that knows nothing of the games.
"""
