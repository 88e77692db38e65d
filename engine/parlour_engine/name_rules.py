"""Which names look alike (Unicode's UTS 39), and which may be taken at all (RFC 8265).

These rules apply only when a name is taken. A player who has a name keeps it if they change.
"""

import json
import unicodedata
from importlib.resources import files

import confusable_homoglyphs  # type: ignore[import-untyped]
from precis_i18n import get_profile
from precis_i18n.unicode import UnicodeData

from parlour_protocol.errors import Refusal
from parlour_protocol.names import GUEST_PREFIX, RESERVED, name_key

VERSION = f"1 {confusable_homoglyphs.__version__} {unicodedata.unidata_version}"
"""Stored skeletons are made again when this changes. Raise its first part if `_skeleton` does."""

_IDENTIFIER = get_profile("IdentifierClass")
_is_invisible = UnicodeData().default_ignorable


def _read_prototypes() -> dict[int, str]:
    """UTS 39's table, which maps each confusable character to the *prototype* that it resembles.

    The library has no skeleton function, and its own loader would keep several megabytes. It lists
    each pair both ways round, so a character with several look-alikes is a prototype. Of a lone
    pair, either will do.
    """
    source = files(confusable_homoglyphs).joinpath("confusables.json").read_bytes()
    # A look-alike is stored as {"c": its text, "n": its name}.
    table = json.loads(source, object_hook=lambda entry: entry["c"] if len(entry) == 2 else entry)
    prototypes = {}
    for written, (first, *others) in table.items():
        text, other = (each.strip("\N{LEFT-TO-RIGHT MARK}") for each in (written, first))
        is_source = len(other) > 1 or len(table[first]) > 1 or other < text
        if len(text) == 1 and is_source and not others:
            prototypes[ord(text)] = other
    return prototypes


_PROTOTYPES = _read_prototypes()


def _skeleton(name: str) -> str:
    """UTS 39's skeleton, in lower case. Folding the case can bring out more confusables."""
    if not name.isascii():
        name = "".join(character for character in name if not _is_invisible(ord(character)))
    name = unicodedata.normalize("NFD", name).translate(_PROTOTYPES).casefold()
    name = unicodedata.normalize("NFKD", name).translate(_PROTOTYPES).casefold()
    return unicodedata.normalize("NFD", name)


def skeletons(name: str) -> set[str]:
    """Two names look alike if they share a skeleton.

    A name may have two, since `Ian` looks like `lan` and yet is the same name as `ian`.
    """
    return {_skeleton(name), _skeleton(name_key(name))}


_RESERVED = set(map(_skeleton, RESERVED))
_GUEST_PREFIX = _skeleton(GUEST_PREFIX)


def looks_reserved(name: str) -> bool:
    return any(each in _RESERVED or each.startswith(_GUEST_PREFIX) for each in skeletons(name))


def require_visible(name: str) -> None:
    """Refuses what RFC 8265 bars from names, such as a filler, or a joiner that joins nothing."""
    key = name_key(name)
    try:
        _IDENTIFIER.enforce(key)
    except UnicodeEncodeError as error:
        code = f"U+{ord(key[error.start]):04X}"
        message = f"A name cannot have {code} there: it is invisible, or only for decoration."
        raise Refusal("bad_request", message) from None
    if unicodedata.category(key[0]).startswith("M"):
        raise Refusal("bad_request", "A name cannot begin with an accent or another mark.")
