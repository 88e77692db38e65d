"""What crosses the wire, with no I/O."""
