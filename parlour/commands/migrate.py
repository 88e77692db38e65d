"""`parlour migrate`."""

from pathlib import Path

from parlour.failure import Failure
from parlour_engine.config import ConfigError, read_config
from parlour_engine.store import StoreError
from parlour_protocol.wording import counted


def migrate(
    *, data: Path | None = None, database: str | None = None, config: Path | None = None
) -> None:
    """Copy a stopped server's data folder into an empty PostgreSQL database.

    Parameters
    ----------
    data
        The data folder, if it is not the default. It is left as it is.
    database
        Like postgresql://USER@HOST/NAME.
    config
        The server's config file, if that names them.
    """
    try:
        settings = read_config(config)
        if not (database := database or settings.database):
            raise Failure("Name the database with --database postgresql://USER@HOST/NAME.")
        from parlour_engine.store.postgres import DatabaseUrl, import_folder

        folder, url = (data or settings.data_folder).expanduser(), DatabaseUrl(database)
        rows = import_folder(folder, url)
    except (ConfigError, StoreError) as error:
        raise Failure(str(error)) from None
    copied = f"{counted(rows['players'], 'player')} and {counted(rows['tables'], 'table')}"
    print(f"copied {copied} from {folder} to {url.name}")
    print(f"all {sum(rows.values()):,} rows were read back, and are the same")
