"""The screens of the built-in games, their base class, and a generic one for any other game."""
