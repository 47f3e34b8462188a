"""The SSH door: a guest with only `ssh` gets a process of their own that is linked to the table."""
