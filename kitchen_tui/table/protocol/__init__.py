"""What both ends of a connection share: messages, requests and records."""
