"""`parlour backup`."""

from pathlib import Path

from parlour.failure import Failure
from parlour_engine.config import ConfigError, read_config
from parlour_engine.store import StoreError, back_up


def backup(file: Path, /, *, data: Path | None = None, config: Path | None = None) -> None:
    """Copy the server's data, even while it runs.

    Parameters
    ----------
    file
        Where to put the copy. To restore it, put it in an empty data folder as parlour.db.
    data
        The server's data folder, if it is not the default.
    config
        The server's config file, if that names the folder.
    """
    try:
        settings = read_config(config)
        if settings.database and not data:
            raise Failure("This server keeps its data in PostgreSQL: back that up with pg_dump.")
        folder = data or settings.data_folder
        back_up(folder, file)
    except (ConfigError, StoreError) as error:
        raise Failure(str(error)) from None
    print(f"backed up {folder} to {file}")
