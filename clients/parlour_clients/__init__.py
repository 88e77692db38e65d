"""The thin clients: they speak the protocol, and never decide what is legal."""
