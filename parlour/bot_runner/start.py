"""Makes the right kind of Bot for a spec."""

from parlour.bot_runner.bot import Bot
from parlour.bot_runner.conditions import Conditions
from parlour.bot_runner.house_bot import HouseBot
from parlour.bot_runner.program_bot import ProgramBot
from parlour.bot_runner.python_bot import PythonBot
from parlour.bot_runner.spec import BotSpec
from parlour.failure import Failure
from parlour_protocol.registry import GameRegistry
from parlour_protocol.wording import printable


def new_bot(spec: BotSpec, registry: GameRegistry, conditions: Conditions) -> Bot:
    """The bot, not yet loaded."""
    match spec.kind:
        case "house":
            return HouseBot(spec, registry, conditions)
        case "python":
            return PythonBot(spec, registry, conditions)
        case "program":
            return ProgramBot(spec, registry, conditions)
    raise Failure(f"{printable(spec.text)} plays on a server, so only the arena can use it.")
