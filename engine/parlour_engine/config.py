"""Everything that an operator can set, and the TOML file that sets it."""

import tomllib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import attrs
from attrs import field, frozen
from platformdirs import user_data_path

from parlour_protocol.addresses import read_network, read_public_name
from parlour_protocol.fields import Between, Read
from parlour_protocol.framing import LONGEST_LINE
from parlour_protocol.validation import NoUnknownKeys, ValidationError, structure
from parlour_protocol.wording import quoted

HOUR = 3600
DAY = 24 * HOUR
MEBIBYTE = 2**20

Count = Annotated[int, Between(1, 10**15)]
Seconds = Annotated[float, Between(0.01, 10**10)]
Port = Annotated[int, Between(0, 65_535)]


def _read_path(text: str) -> str:
    if "\0" in text:
        raise ValueError("a path cannot have a NUL character.")
    try:
        return text and str(Path(text).expanduser())
    except RuntimeError:
        raise ValueError(f"there is no home folder for {quoted(text)}.") from None


PathText = Annotated[str, Read(_read_path)]
"""A path, in which `~` has been expanded."""


class ConfigError(Exception):
    """The configuration cannot be used. The message names the file, and the key if there is one."""


@frozen
class Limits(NoUnknownKeys):
    """The reply to `info` shows these under the same names."""

    noun = "limit"
    line_bytes: Annotated[int, Between(256, 16 * MEBIBYTE)] = LONGEST_LINE
    output_bytes: Annotated[int, Between(65_536, 10**15)] = 8 * MEBIBYTE
    total_output_bytes: Annotated[int, Between(65_536, 10**15)] = 128 * MEBIBYTE
    connections: Count = 10_000
    live_tables: Count = 50_000
    live_tables_per_address: Count = 5000
    watchers_per_table: Count = 1000
    tables_per_player: Count = 1000
    rated_tables_per_player: Count = 20
    watched_tables: Count = 1000
    connections_per_address: Count = 500
    creations_per_address_per_minute: Count = 600
    say_characters: Count = 400
    says_per_ten_seconds: Count = 10
    tells_per_address_per_minute: Count = 300
    ignored_players: Count = 200
    social_requests_per_ten_seconds: Count = 50
    leaderboards_per_ten_seconds: Count = 100
    wrong_passwords_per_minute: Count = 10
    waiting_table_seconds: Seconds = HOUR
    idle_game_seconds: Seconds = 30 * DAY
    idle_rated_game_seconds: Seconds = 3 * DAY
    idle_player_seconds: Seconds = 365 * DAY
    finished_game_seconds: Annotated[float, Between(0, 10**10)] = 0
    """0 keeps finished games for ever."""
    tokens_per_player: Count = 20
    open_hints: Count = 100
    open_reviews: Count = 50
    open_reviews_per_address: Count = 20
    open_reviews_per_player: Count = 5
    reviewed_moves: Count = 3000
    ladder_games_per_second: Annotated[float, Between(0, 1000)] = 1
    """0 turns the ladder off."""
    ladder_clock_seconds: Annotated[float, Between(1, HOUR)] = 10
    ladder_game_seconds: Seconds = 6 * HOUR
    ladder_versions: Annotated[int, Between(1, 1000)] = 300
    ladder_versions_per_bot: Count = 10
    ladder_bots_per_address: Count = 50
    new_ladder_versions_per_hour: Count = 100
    free_disk_bytes: Annotated[int, Between(0, 10**15)] = 16 * MEBIBYTE


@frozen
class Metrics(NoUnknownKeys):
    """Where Prometheus can scrape."""

    port: Port
    host: str = "127.0.0.1"


@frozen
class House(NoUnknownKeys):
    workers: Annotated[int, Between(1, 1000)] | None = None
    """How many processes `expert` thinks in. None for one on each core, up to eight."""
    scheduler: str | None = None
    """The address of a Dask scheduler, on whose workers `expert` then thinks."""


@frozen
class Config(NoUnknownKeys):
    host: str | Sequence[str] | None = None
    """One or several. None for 127.0.0.1 and, where there is one, ::1."""
    port: Port = 4000
    proxy_port: Port | None = None
    """A second port, whose connections begin with a PROXY protocol header."""
    trusted_proxies: Sequence[Annotated[str, Read(read_network)]] | None = None
    """None for this machine at `proxy_port`, and for nobody in front of the gateway."""
    web_port: Port | None = None
    """Where to run a gateway for browsers."""
    public_names: Sequence[Annotated[str, Read(read_public_name)]] = ()
    """The names to which that gateway answers, besides this machine's own."""
    data: PathText | None = None
    database: str | None = field(default=None, repr=False)
    """A PostgreSQL URL. Without one, the data is kept in SQLite, in the folder `data`."""
    lease_seconds: Annotated[float, Between(1, 3600)] = 6
    """How long a server on PostgreSQL may be silent before a standby takes over."""
    bots: bool = True
    game_files: Sequence[PathText] = ()
    accept_changed_rules: bool = False
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["text", "json"] = "text"
    limits: Limits = Limits()
    house: House = House()
    metrics: Metrics | None = None

    @property
    def data_folder(self) -> Path:
        return Path(self.data) if self.data else user_data_path("parlour")


def read_config(path: Path | None) -> Config:
    """With no file, gives the defaults. A relative path is taken from the file's folder."""
    if path is None:
        return Config()
    try:
        content = path.read_bytes()
        encoding = "utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
        lines = content.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        config = structure(tomllib.loads(lines), Config)
    except OSError as error:
        raise ConfigError(f"cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{path} is not UTF-8 text.") from None
    except tomllib.TOMLDecodeError as error:
        # It comes from text that was pasted from a page, and cannot be seen.
        unseen = " It has a no-break space: retype that line." if "\xa0" in lines else ""
        raise ConfigError(f"{path} is not valid TOML: {error}.{unseen}") from None
    except ValidationError as error:
        raise ConfigError(f"{path}: {error}") from None
    except RecursionError:
        raise ConfigError(f"{path} has lists or tables that are nested too deeply.") from None
    except ValueError:  # Python's own limit on the length of an integer.
        raise ConfigError(f"{path} has a number with too many digits.") from None
    return attrs.evolve(
        config,
        data=config.data and str(path.parent / config.data_folder),
        game_files=tuple(str(path.parent / file) for file in config.game_files),
    )
