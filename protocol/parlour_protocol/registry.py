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
        """A module or object with `decide`. That of `expert` also has `advise` and `warm_up`."""
        self._bots[level] = bot = self._load(self._bots[level])
        return bot

    def _load(self, part: object) -> Any:
        return self.resolve(part) if isinstance(part, str) else part


class GameRegistry(Mapping[str, GameDefinition]):
    """Games by name, in the order in which menus list them."""

    def __init__(self, games: Iterable[GameDefinition]) -> None:
        """Raises ValueError if two of the games have the same name."""
        self._games: dict[str, GameDefinition] = {}
        for game in games:
            if self._games.setdefault(game.name, game) is not game:
                raise ValueError(f"Two games are called {game.name}.")

    def __getitem__(self, name: str) -> GameDefinition:
        return self._games[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def find(self, name: str) -> GameDefinition:
        """For a name as a person gave it. Raises an `unknown_game` Refusal that lists the games."""
        game = self._games.get(name.strip().lower())
        if game is None:
            message = f"There is no game called {quoted(name)}: try {listed(self, 'or')}."
            raise Refusal("unknown_game", message)
        return game
