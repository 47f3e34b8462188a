"""The referee, the messages it speaks, and the client's end of them."""
