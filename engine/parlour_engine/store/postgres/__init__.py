"""The store in PostgreSQL, which several servers may share. Only this package needs psycopg.

One server at a time holds the *lease*, and serves. `lease.py` explains how the others are kept out.
"""

from parlour_engine.store.database import StoreError

try:
    import psycopg  # noqa: F401
except ImportError:
    _ADVICE = "PostgreSQL needs psycopg: in the checkout, pip install '.[postgres]'."
    raise StoreError(_ADVICE) from None

from parlour_engine.store.postgres.database import PostgresDatabase
from parlour_engine.store.postgres.importing import import_folder
from parlour_engine.store.postgres.lease import Candidate
from parlour_engine.store.postgres.url import DatabaseLost, DatabaseUrl

__all__ = ["Candidate", "DatabaseLost", "DatabaseUrl", "PostgresDatabase", "import_folder"]
