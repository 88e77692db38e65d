"""Makes a table's game from what is stored of it."""

from attrs import evolve

from parlour_engine.running_game import RunningGame
from parlour_engine.store import Store
from parlour_engine.table_details import TableDetails
from parlour_protocol.registry import GameRegistry


def game_at_start(
    store: Store, registry: GameRegistry, details: TableDetails, rules: str
) -> RunningGame:
    """The game before its first move. `rules` is a name in the registry, such as `liars@1`."""
    config = evolve(store.tables.config_with_setup(details), game=rules)
    return RunningGame(details.id, registry, config, details.salts)
