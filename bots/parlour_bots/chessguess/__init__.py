"""The house at chess guess."""
