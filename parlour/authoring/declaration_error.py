"""The exception for an author's mistake."""


class DeclarationError(Exception):
    """A `Rules` class declares something impossible, or does not keep to what it declares."""
