"""The house at pairs."""
