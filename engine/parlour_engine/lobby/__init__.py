"""The lobby decides what every request does. It has no sockets, and never waits.

Each of its methods takes the time, and returns the messages to send. The server must hold those
messages back until the store has committed.

- Running a request: `lobby`, `parts`, `transaction`, `fault_handler` and `overruns`.
- The requests themselves: `handlers/`.
- Who is here: `session`, `sessions`, `presence`, `seek_pool`, `sanctions` and `evictions`.
- Tables in memory: `live_table`, `live_tables`, `live_table_quota` and `held_tables`.
- Loading a game: `stored_games` and `log_replayer`.
- Playing it: `game_runner`, `clocks`, `stand_ins` and `rated_tables`.
- Telling players of it: `notifier` and `frames`.
- Work that goes on by itself: `maintenance`, `review_jobs` and `ladder/`.
"""

from parlour_engine.lobby.fault_handler import INTERNAL
from parlour_engine.lobby.lobby import Lobby
from parlour_engine.lobby.session import Session
from parlour_engine.lobby.transaction import Outgoing, outgoing

__all__ = ["INTERNAL", "Lobby", "Outgoing", "Session", "outgoing"]
