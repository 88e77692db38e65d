"""The main menu, and the commands `help`, `games` and `rules`. None of them makes a request."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from parlour_protocol.games.spec import GameSpec
from parlour_protocol.registry import GameDefinition
from parlour_protocol.text.arguments import (
    closest_match,
    format_value,
    named_game,
    read_game,
    refuse_extra,
)
from parlour_protocol.text.command_error import CommandError
from parlour_protocol.text.layout import columns
from parlour_protocol.text.user_state import UserState
from parlour_protocol.wording import listed

# More would push the games off a terminal of 24 lines.
_SAVED_GAMES_ON_THE_MENU = 8


@frozen
class HelpPage:
    usage: str
    text: str


SYNONYMS = {
    "": "look", "?": "help", "menu": "leave", "exit": "quit", "settings": "set", "why": "hint",
    "replay": "again", "rematch": "again", "scores": "score",
}  # fmt: skip

HELP_PAGES = {
    "help": HelpPage("help [COMMAND]", "Lists the commands, or explains one of them, or a game."),
    "games": HelpPage("games", "Lists the games, and how many can play each."),
    "rules": HelpPage("rules [GAME]", "Gives the rules and options of this game, or of another."),
    "look": HelpPage("look", "Shows the table as it stands, or the menu. So does an empty line."),
    "score": HelpPage("score", "Shows the score, and after again the running score of games too."),
    "last": HelpPage(
        "last", "Shows the last trick in hearts. Elsewhere, repeats all since your last move."
    ),
    "play": HelpPage(
        "play GAME [rated] [option=value...] [PLAYER[:LABEL]...]",
        "Starts a game at once. The word play may be left out. The house plays as beginner, tyro "
        "or expert, and a level named alone takes all the other seats. Each me adds another "
        "person at this keyboard. With seed=WORD the same cards come again, and clock=SECONDS "
        "limits each move. For rated, see help top.\n\n"
        "  play cribbage expert\n"
        "  hearts target=50 expert:Alice tyro:Bob beginner:Carol\n"
        "  gambler me:Bob me:Carol",
    ),
    "host": HelpPage(
        "host GAME [private] [rated] [option=value...] [PLAYER[:LABEL]...]",
        "Opens a table for friends to join. Seats that you do not give to a player stay open, and "
        "each open adds one where the game has room. A private table is not listed.\n\n"
        "  host cribbage private\n"
        "  host hearts expert expert\n"
        "  host gambler open open open",
    ),
    "join": HelpPage("join TABLE", "Takes an open seat, or goes back to a seat that you have."),
    "fill": HelpPage(
        "fill [PLAYER...], fill [GAME] [LEVEL]",
        "Gives the house the open seats of your table, or of the game that you seek: fill expert",
    ),
    "invite": HelpPage(
        "invite NAME [GAME [option=value...]]",
        "Asks a person who is connected to take an open seat at your table. With a game, it opens "
        "the table first. The house, or a bot on offer, sits down at once.",
    ),
    "accept": HelpPage("accept [NAME]", "Takes up the latest invitation, or this player's."),
    "seek": HelpPage(
        "seek GAME [rated] [clock=SECONDS]",
        "Finds you other people who want the same game, the nearest to your rating first. You can "
        "play something else while you wait. After half a minute, you are offered the house.",
    ),
    "seeks": HelpPage("seeks", "Lists who is waiting for a game."),
    "unseek": HelpPage("unseek [GAME]", "Stops looking for that game, or for any."),
    "standin": HelpPage(
        "standin [NAME]",
        "Lets the house play for those at your table who are no longer connected, until they "
        "return. The game is then not rated.",
    ),
    "watch": HelpPage(
        "watch TABLE", "Follows a game without seeing any hand, or shows how it ended."
    ),
    "leave": HelpPage(
        "leave", "Goes to the menu. Your seat is kept, and join TABLE returns to it."
    ),
    "again": HelpPage(
        "again",
        "Repeats the last table, and keeps a running score. The others who type it join you there.",
    ),
    "hint": HelpPage(
        "hint [MOVE | all]",
        "Says what expert would do, and why. With a move, such as hint js, it says what that would "
        "cost, and hint all ranks your moves. The game is then marked as assisted. There are no "
        "hints against people, or in a rated game.",
    ),
    "auto": HelpPage("auto", "Makes the move that hint would give."),
    "say": HelpPage(
        "say TEXT",
        "Talks to everybody at your table, even after the result. Until then, what a watcher says "
        "is heard only by the other watchers.",
    ),
    "tell": HelpPage("tell NAME TEXT", "Talks to one person who is connected."),
    "ignore": HelpPage(
        "ignore [NAME]",
        "Stops a player's talk and invitations, and seek will not pair you with them. They are "
        "not told. With no name, it lists those whom you ignore.",
    ),
    "unignore": HelpPage("unignore NAME", "Undoes ignore."),
    "resign": HelpPage(
        "resign [NAME]",
        "Gives up the game or, before it begins, the seat. Where several people share the "
        "keyboard, name the one who resigns. At the menu, name a table, such as one on hold.",
    ),
    "abandon": HelpPage(
        "abandon [TABLE]", "Ends a table that you created, if nobody sits there but the house."
    ),
    "tables": HelpPage(
        "tables [GAME] [mine] [finished]", "Lists tables to join, watch or return to."
    ),
    "who": HelpPage("who", "Lists who is connected, and the bots that you can name as opponents."),
    "stats": HelpPage(
        "stats [NAME], stats reset [GAME]",
        "Shows a player's statistics, ratings and record against each opponent, or resets your "
        "own statistics. Ratings and records stay.",
    ),
    "top": HelpPage(
        "top [GAME] [bots] [PLACE]",
        "Shows the players with the best ratings, from that place on, or with bots the ladder of "
        "bots. To earn a rating, take a password with login, and add rated to play or host. A "
        "rated game has the standard options and no hints. Resigning it is a loss, and so is "
        "leaving it for days.\n\n"
        "  cribbage rated expert\n"
        "  top cribbage\n"
        "  top hearts bots",
    ),
    "history": HelpPage(
        "history [GAME]", "Lists your finished games, with their dates, opponents and results."
    ),
    "review": HelpPage(
        "review [TABLE], review NUMBER",
        "Looks back at your last game, or at another that is over: your costliest mistakes, a "
        "grade for each kind of decision, and how much of the result was luck. With a number, it "
        "shows that mistake of the last review.",
    ),
    "retry": HelpPage(
        "retry NUMBER",
        "Plays on from that mistake of the last review, with the same cards, against the house.",
    ),
    "name": HelpPage(
        "name NAME", "Sets the name that others see: up to 20 letters, digits, _ or -."
    ),
    "login": HelpPage(
        "login NAME PASSWORD",
        "Protects a name with a password or, if it has one, logs in and finds your games. The "
        "password travels as plain text, so use one that you use nowhere else.",
    ),
    "resume": HelpPage("resume CODE", "Finds your games again, by the code that save shows."),
    "save": HelpPage(
        "save", "Every game is always saved. This shows the code that brings you back."
    ),
    "quit": HelpPage("quit", "Ends the connection. Your seats are kept."),
    "set": HelpPage(
        "set [NAME VALUE], set GAME [option=value...] [PLAYER[:LABEL]...]",
        "Shows or changes your settings, or a game's default options and opponents.\n\n"
        "  set speed 200\n"
        "  set colour on\n"
        "  set forced on\n"
        "  set hearts target=50 expert:Alice tyro:Bob\n"
        "  set hearts reset",
    ),
}

_OVERVIEW = columns(
    [
        ("Start", "play GAME [option=value...] [beginner|tyro|expert], games, again"),
        ("Ratings", "play GAME rated, top [GAME], top bots, stats [NAME]"),
        ("In a game", "look, score, last, hint, auto, rules, leave, resign, abandon"),
        ("Afterwards", "review, retry NUMBER, history"),
        ("People", "seek GAME, seeks, unseek, invite NAME GAME, accept, standin, who"),
        ("Tables", "host GAME, join TABLE, fill, watch TABLE, tables"),
        ("Talk", "say TEXT, tell NAME TEXT, ignore NAME, unignore NAME"),
        ("You", "name NAME, login NAME PASSWORD, save, resume CODE, set, quit"),
    ]
)


def main_menu(user: UserState) -> str:
    paint = user.scene.paint
    rows = [
        (number, paint(game.name, "bold"), game.spec.summary)
        for number, game in enumerate(user.registry.values(), 1)
    ]
    parts = [
        "Type a game's name or number to play it against the house.",
        columns(rows),
        "For a harder or an easier game, add expert or beginner: hearts expert\n"
        "To find people to play: seek cribbage. To play with friends: host hearts\n"
        "For rules and the rest: help",
    ]
    saved = [state for state in reversed(user.table_states.values()) if state.mine]
    rows_saved = [
        (f"join {state.table}", state.spec.name, state.summary())
        for state in saved[:_SAVED_GAMES_ON_THE_MENU]
    ]
    if len(saved) > len(rows_saved):
        rows_saved.append(("tables mine", "", "lists more"))
    if saved:
        parts.append(f"Your games:\n{columns(rows_saved)}")
    elif user.name is None:
        parts[-1] += "\nIf you have a game to finish here, use login or resume."
    return "\n\n".join(parts)


def help_(user: UserState, topic: str) -> None:
    words = topic.lower().split()
    if not words:
        if user.table_state:
            user.show(f"{user.table_state.renderer.how_to_move}\n")
        user.show(f"{_OVERVIEW}\n\nFor more on one of these, type help and its name: help play")
    elif page := HELP_PAGES.get(SYNONYMS.get(words[0], words[0])):
        refuse_extra(words[1:], f"Type help {words[0]}.")
        user.show(f"{user.scene.paint(page.usage, 'bold')}\n\n{page.text}")
    elif named_game(user.registry, words)[0] or _topic(user.registry.values(), words):
        rules(user, topic)
    else:
        guess = closest_match(words[0], [*HELP_PAGES, *user.registry])
        advice = f"Did you mean help {guess}?" if guess else "Type help for a list."
        raise CommandError(f"There is no such command. {advice}")


def games(user: UserState) -> None:
    specs = [game.spec for game in user.registry.values()]
    user.show(columns((spec.name, _seats(spec), spec.summary) for spec in specs))
    user.show("Type a name to play, or rules and a name to read the rules and options.")


def _seats(spec: GameSpec) -> str:
    least, most = spec.seats
    return f"for {least}" if least == most else f"for {least}-{most}"


def rules(user: UserState, topic: str) -> None:
    words = topic.split()
    named, rest = named_game(user.registry, words)
    if page := _topic([named] if named else user.registry.values(), rest):
        user.show(page)
        return
    if user.table_state and not words:
        game = user.registry[user.table_state.spec.name]
    else:
        game, extra = read_game(user.registry, words)
        refuse_extra(extra, f"Type rules {game.name}.")
    spec = game.spec
    parts = [user.scene.paint(spec.title, "bold"), spec.rules, game.text.how_to_move]
    options = [
        (f"{name}={format_value(option.default)}", with_choices(option.help, option.choices))
        for name, option in spec.info().options.items()
    ]
    if options:
        parts.append(f"Options to put after 'play {spec.name}', with their defaults:")
        parts[-1] += f"\n{columns(options)}"
    user.show("\n\n".join(parts))


def with_choices(meaning: str, choices: object) -> str:
    """The help for an option or a setting, with its choices added if it has any."""
    if isinstance(choices, tuple):
        return f"{meaning.removesuffix('.')} ({listed(choices, 'or')})."
    return meaning


def _topic(games: Iterable[GameDefinition], words: Sequence[str]) -> str | None:
    """The page of this name in the `topics` of any of these games."""
    name = " ".join(words).lower()
    topics = (game.text.topics for game in games)
    return next((pages[name] for pages in topics if name in pages), None)
