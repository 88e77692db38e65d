"""How a command says that it cannot be carried out."""


class Mistake(Exception):
    """The message is for the person who typed the line."""
