"""A game's definition, which gathers all of its parts, and the registry of games.

The server, the house, the arena and the clients are each handed one registry, and learn of games in
no other way.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from parlour_protocol.errors import Refusal
from parlour_protocol.games.spec import GameSpec
from parlour_protocol.names import HOUSE
from parlour_protocol.wording import listed, quoted

if TYPE_CHECKING:
    from parlour_protocol.text.renderer import Renderer


class GameDefinition:
    """Everything that makes up one game.

    Each part but `spec` is given either as the object itself or as a reference, `module:Name` or
    `module`. A reference is imported when the part is first used, so a server never loads the bots'
    numba or the screen's urwid. The rules, screen and bots are typed `Any` here, because their
    classes belong to the packages above this one.
    """

    def __init__(
        self,
        spec: GameSpec,
        *,
        rules: object,
        text: object,
        bots: Mapping[str, object],
        screen: object = None,
    ) -> None:
        """`bots` has one entry for each level of the house."""
        if missing := [level for level in HOUSE if level not in bots]:
            raise ValueError(f"The game {spec.name} has no bot for {listed(missing)}.")
        self.spec = spec
        """The classes that cross the wire, and the spelling of actions."""
        self.name = spec.name
        self.origin: str | None = None
        """For a game that is not built in, where it comes from, as in `liars.py, line 7`."""
        self.fingerprint: str | None = None
        """For a game from a file, a hash of its code."""
        self.resolve: Callable[[str], Any] = resolve_name
        """Imports a reference. For a game file, it also looks in that file's folder."""
        self._rules = rules
        self._text = text
        self._screen = screen
        self._bots = dict(bots)

    @cached_property
    def rules(self) -> Any:
        """The game's subclass of the engine's `Game`."""
        return self._load(self._rules)

    @cached_property
    def text(self) -> "type[Renderer[Any]]":
        """The class that shows the game in the text dialect."""
        renderer: type[Renderer[Any]] = self._load(self._text)
        return renderer

    @cached_property
    def screen(self) -> Any:
        """The class that draws the game in the full-screen client, or None for the general one."""
        return self._load(self._screen)

    def bot(self, level: str) -> Any:
        """A module or object with `decide`. `expert` has `warm_up`, and `evaluate` or `advise`."""
        self._bots[level] = bot = self._load(self._bots[level])
        return bot

    def _load(self, part: object) -> Any:
        return self.resolve(part) if isinstance(part, str) else part


class GameRegistry(Mapping[str, GameDefinition]):
    """Games by name, in the order in which menus list them.

    It may hold several versions of a game. The highest has the game's name. An older one is not
    listed, and its tables give their game as `NAME@VERSION`, by which it can be looked up.
    """

    def __init__(self, games: Iterable[GameDefinition]) -> None:
        """Raises ValueError if two games have the same name, unless they are versions of one."""
        self._games: dict[str, GameDefinition] = {}
        self.older: dict[str, GameDefinition] = {}
        """The versions that only their own stored tables use."""
        for game in games:
            if (other := self._games.setdefault(game.name, game)) is not game:
                for each in other, *self.older.values():
                    _check_clash(each, game)
                old, self._games[game.name] = sorted((other, game), key=lambda g: g.rules.version)
                self.older[f"{old.name}@{old.rules.version}"] = old

    def __getitem__(self, name: str) -> GameDefinition:
        return self._games.get(name) or self.older[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def find(self, name: str) -> GameDefinition:
        """For a name as a person gave it. Raises an `unknown_game` Refusal that lists the games."""
        game = self._games.get(name.strip().lower())
        if game is None:
            raise unknown_game(name, self)
        return game

    def name_of(self, game: str, version: int, fingerprint: str | None) -> str | None:
        """The name here of the very rules that a table or a record was played under, if any."""
        for name in game, *self.older:
            each = self.get(name)
            same_code = each and (each.name, each.fingerprint) == (game, fingerprint)
            if same_code and (fingerprint or self[name].rules.version == version):
                return name
        return None

    @property
    def added(self) -> dict[str, GameDefinition]:
        """The games that are not built in, older versions included."""
        return {name: game for name, game in (self._games | self.older).items() if game.origin}


def unknown_game(name: str, known: Iterable[str]) -> Refusal:
    message = f"There is no game called {quoted(name)}: try {listed(known, 'or')}."
    return Refusal("unknown_game", message)


def _check_clash(first: GameDefinition, second: GameDefinition) -> None:
    if first.name != second.name:
        return
    clash = f"{second.origin}: " if second.origin else ""
    clash += f"Two games are called {first.name}."
    if not first.origin:
        raise ValueError(f"{clash} The other is built in, so rename this one.")
    if first.rules.version == second.rules.version:
        raise ValueError(
            f"{clash} The other is in {first.origin}. Rename or remove one. To keep both as "
            f"versions of one game, give the newer one: version = {first.rules.version + 1}"
        )
