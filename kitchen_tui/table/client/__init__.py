"""A member's end of a table: joining, reconnecting, tokens and the client's state."""
