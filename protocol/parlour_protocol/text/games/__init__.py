"""The text renderers of the built-in games."""
