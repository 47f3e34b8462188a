"""What a person is shown and may do, as plain data. The front ends decide only where it goes."""
