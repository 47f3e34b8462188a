"""Kitchen: two cooking games for the terminal. These modules are internal; see docs/architecture.md."""
