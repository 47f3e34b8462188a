"""Running a guest's screen on the host's machine, in the same way for every door and on every system.

A door decides who a guest is, and carries their keys and their screen. `run` does the rest: it starts one
process for each guest (`process`), which takes up its sockets (`inside`) and gives up its rights (`confine`).
"""
