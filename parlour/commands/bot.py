"""`parlour bot`."""

from collections.abc import Iterator, Sequence
from contextlib import chdir, closing, contextmanager, suppress
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from parlour.bot_client import DEFAULT_SERVER, play_game, run_bot
from parlour.bot_runner.code_hash import hash_of_code
from parlour.bot_runner.conditions import SECONDS_TO_LOAD, Conditions
from parlour.bot_runner.python_file import import_bot
from parlour.bot_runner.spec import BotSpec, read_bot
from parlour.bot_runner.start import new_bot
from parlour.failure import Failure
from parlour.flags import GameFiles, LoadTime, Repeated, read_option, read_servers
from parlour.installed_games import installed_games, use_game_files
from parlour.posix import is_posix, require_posix
from parlour_clients.bot.callbacks import Callbacks
from parlour_clients.bot.faults import BotFault
from parlour_clients.connection import Disconnected
from parlour_clients.game_lookup import find_game
from parlour_protocol.errors import Refusal
from parlour_protocol.names import LONGEST_NAME, is_reserved, read_label, read_name
from parlour_protocol.pushes import Result
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import counted, listed, printable


def bot(
    bot: str,
    /,
    *,
    server: str = DEFAULT_SERVER,
    name: str | None = None,
    password: Annotated[str | None, Parameter(env_var="PARLOUR_PASSWORD")] = None,
    game: Repeated = None,
    tables: Annotated[int, Parameter(validator=Number(gte=1, lte=1_000_000))] = 100,
    ladder: bool = False,
    bot_version: str | None = None,
    play: str | None = None,
    against: str | None = None,
    option: Repeated = None,
    seed: str | None = None,
    load_time: LoadTime = SECONDS_TO_LOAD,
    game_file: GameFiles = None,
) -> None:
    """Run a bot: on offer to others, or for one game against the house.

    Parameters
    ----------
    bot
        A Python file that defines decide(prompt), a folder, exec:COMMAND, or a level of the house.
    server
        The server's HOST:PORT. Name its standbys too, with commas between.
    name
        The bot's name. On offer it is the file's by default; with --play the bot is a guest.
    password
        Holds the name while the bot is away, and gets it back from any machine.
    game
        A game to offer. It can be given several times. By default, every game.
    tables
        The most tables at which the bot may be seated at once.
    ladder
        Also let the server match the bot against other bots, and show its rating as that settles.
    bot_version
        With --ladder: a name for this version of the bot. By default, a hash of its code.
    play
        Play one game of this, print the result and stop.
    against
        With --play: who takes the other seats. By default, tyro.
    option
        With --play: one of the game's options, as NAME=VALUE. It can be given several times.
    seed
        With --play: makes the cards and the dice the same every time.
    """
    servers = read_servers(server)
    if play is None and (against or option or seed is not None):
        raise Failure("--against, --option and --seed describe one game: add --play GAME.")
    if play is not None and game:
        raise Failure("--game says what to offer, and a bot that has --play is not on offer.")
    if play is not None and ladder:
        raise Failure("--play is one game, and --ladder plays on and on. Choose games with --game.")
    if bot_version is not None and not ladder:
        raise Failure("--bot-version names a version on the ladder: add --ladder.")
    options = dict(map(read_option, option or ()))
    use_game_files(game_file)
    registry = installed_games()
    wanted = [play] if play is not None else game or registry
    try:
        games = [find_game(registry, each, servers).name for each in wanted]
        spec = read_bot(bot)
        name = _choose_name(name, spec, play is None, password)
        version = _choose_version(bot_version, spec) if ladder else None
        conditions = Conditions(load_time or None, has_terminal=True)
        with _loaded(spec, games, registry, conditions) as loaded:
            if play is None:
                run_bot(
                    loaded.decide, name=name, games=games, server=server, password=password,
                    tables=tables, on_event=loaded.on_event, ladder=ladder, version=version,
                    on_result=None if ladder else _print_result,
                )  # fmt: skip
            finish = play_game(
                loaded.decide, play, against=against or "tyro", options=options, seed=seed,
                name=name, server=server, password=password, on_event=loaded.on_event,
            )  # fmt: skip
    except BotFault as fault:
        raise Failure(fault.message) from None
    except Refusal as refusal:
        advice = " Choose another with --name." if refusal.code == "name_taken" else ""
        raise Failure(printable(refusal.message) + advice) from None
    except Disconnected as error:
        advice = "" if error.farewell else " Start a server with: parlour serve"
        raise Failure(f"{error}{advice}") from None
    _print_result(finish.result, finish.seats)
    if finish.faults:
        raise Failure(f"The bot failed {counted(finish.faults, 'time')}, as shown above.")


@contextmanager
def _loaded(
    spec: BotSpec, games: Sequence[str], registry: GameRegistry, conditions: Conditions
) -> Iterator[Callbacks]:
    if spec.kind == "python" and not is_posix():
        with chdir(spec.home or "."):  # There the bot has to share this process.
            yield import_bot(spec)
        return
    if spec.kind == "program":
        require_posix(f"Running {printable(spec.text)} as a bot")
    with closing(new_bot(spec, registry, conditions)) as bot:
        for game in games:
            if game not in registry and spec.kind == "house":
                raise Failure(f"{spec.stem} needs the rules of {game}: add --game-file.")
            bot.load(game)
        yield bot.callbacks()


def _choose_name(
    given: str | None, spec: BotSpec, on_offer: bool, password: str | None
) -> str | None:
    """The name to log in with, or None to be a guest.

    With --play the default is a guest, so that a test game does not disconnect the copy of the bot
    that is on offer.
    """
    if given is not None:
        try:
            return read_name(given)
        except ValueError as error:
            raise Failure(f"--name is wrong: {error}") from None
    if on_offer or spec.given_name:
        own = spec.given_name or spec.stem
        own = f"my-{own}" if is_reserved(own) else own
        with suppress(ValueError):
            return read_name(own.replace(" ", "-").replace(".", "-")[:LONGEST_NAME])
    if password:
        raise Failure("A password holds a name: add --name.")
    return None


def _choose_version(given: str | None, spec: BotSpec) -> str:
    try:
        return hash_of_code(spec) if given is None else read_label(given)
    except ValueError as error:
        raise Failure(f"--bot-version is wrong: {error}") from None


def _print_result(result: Result, seats: Sequence[int]) -> None:
    """Prints, for example, `Game over: cribbage at k3f9, won. Scores: your bot 121 and ...`."""
    verdict = "won" if set(seats) & set(result.winners) else "lost"
    verdict += " by resignation" if result.reason == "resigned" else ""
    scores = listed(
        f"{'your bot' if seat in seats else player} {score}"
        for seat, (player, score) in enumerate(zip(result.players, result.scores, strict=False))
    )
    outcome = "abandoned" if result.reason == "abandoned" else f"{verdict}. Scores: {scores}"
    print(printable(f"Game over: {result.game} at {result.table}, {outcome}."), flush=True)
