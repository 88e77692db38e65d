"""Turns an author's subclass of `Rules` into an ordinary game.

- `rules` and `fields` are what the author writes with, and `declaration` reads the class.
- `value_types` copy a value, write it as JSON, read it back and hide it. `type_hints` picks them.
- `game` implements the engine's `Game`. It uses `views`, `imagining`, `events` and `state_checks`.
- `renderer` is the text. It uses `table_text` and `spelling`.
- `definition` gathers these and the `house`.
"""

from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.definition import definition_of
from parlour.authoring.rules import Rules

__all__ = ["DeclarationError", "Rules", "definition_of"]
