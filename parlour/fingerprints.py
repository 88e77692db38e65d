"""A short hash of a game file's code, which is stored with its tables and records.

It shows that the rules may have changed, even if their author did not change `version`. Comments,
docstrings, layout and `version` itself do not count. Stored tables depend on this hash, so it must
stay the same from one release of Parlour, and of Python, to the next.
"""

import ast
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from parlour.game_source import GameSource, files_of, imported_by

# These do not affect what the code does, or are set differently by different versions of Python.
_IGNORED_FIELDS = "ctx", "kind", "type_comment", "type_ignores"


def fingerprint(source: GameSource, *modules: str) -> str:
    """Covers the game file, the named modules, and all that these import from the file's folder."""
    trees: dict[str, ast.AST] = {}
    wanted = [*(file for module in modules for file in files_of(module)), Path(source.path).name]
    while wanted:
        if (file := wanted.pop()) in source.files and file not in trees:
            trees[file] = tree = ast.parse(source.files[file])
            wanted += [each for module in imported_by(file, tree) for each in files_of(module)]
    # The files' names are left out, so that an old version can be kept under another name.
    code = sorted(" ".join(_tokens(tree)) for tree in trees.values())
    return sha256("\n".join(code).encode()).hexdigest()[:12]


def _tokens(node: object) -> Iterator[str]:
    """Like `ast.dump`, whose output differs between versions of Python."""
    if isinstance(node, ast.JoinedStr):  # Some versions put empty strings among its parts.
        node = ast.JoinedStr([each for each in node.values if getattr(each, "value", 0) != ""])
    if isinstance(node, ast.AST):
        yield f"{type(node).__name__}("
        for name, value in sorted(ast.iter_fields(node)):
            if isinstance(value, list):
                value = [each for each in value if _counts(each)] or None
            if value is not None and name not in _IGNORED_FIELDS:
                yield f"{name}="
                yield from _tokens(value)
        yield ")"
    elif isinstance(node, list):
        for each in node:
            yield from _tokens(each)
    else:
        yield ascii(node)


def _counts(node: object) -> bool:
    match node:
        case ast.Expr(ast.Constant()) | ast.Pass():
            return False
        case ast.Assign([ast.Name("version")], ast.Constant()):
            return False
        case ast.AnnAssign(ast.Name("version"), _, ast.Constant()):
            return False
    return True
