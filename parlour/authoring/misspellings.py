"""Finds a method or a setting that Parlour will never see, because its name is slightly wrong."""

import inspect
from collections.abc import Container
from difflib import get_close_matches

from parlour.authoring.declaration_error import DeclarationError
from parlour.authoring.fields import FieldSpec, Option
from parlour.authoring.rules import Rules

_KNOWN = [name for name in vars(Rules) if not name.startswith("_")]
# What other libraries call these methods.
_SYNONYMS = {"setup": "start", "set_up": "start", "reset": "start", "render": "table_text"}
# `winner` is this much like `winners`, and `spent` is not so much like `spell`.
_LEAST_LIKENESS = 0.8


def check_spelling(rules: type[Rules], used: Container[str]) -> None:
    """`used` has the names that the game's own code reads, which are meant as they are spelt."""
    fields = {name for owner in rules.__mro__ for name in inspect.get_annotations(owner)}
    for owner in rules.__mro__[: rules.__mro__.index(Rules)]:
        for name, value in vars(owner).items():
            is_declared = name in fields or isinstance(value, FieldSpec | Option)
            if is_declared or name in _KNOWN or name in used or name.startswith("_"):
                continue
            alike = get_close_matches(_SYNONYMS.get(name, name), _KNOWN, 1, _LEAST_LIKENESS)
            if alike and alike[0] not in vars(owner):
                raise DeclarationError(
                    f"In {owner.__name__}, nothing uses `{name}`. Did you mean `{alike[0]}`?"
                )
