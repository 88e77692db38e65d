"""What the server costs under load. Everything runs on loopback, and stops by itself."""
