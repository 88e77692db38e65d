"""The format of the SQLite database. Its version is the number of migrations that have been run.

A released migration never changes. To change the format, add one here and one in
`postgres/migrations.py`, and add a database written by each to the tests' fixtures.
"""

APPLICATION_ID = int.from_bytes(b"PRLR")

MIGRATIONS = [
    """
    -- AUTOINCREMENT keeps a forgotten player's id, which old tables still name, from being reused.
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        password_hash TEXT,
        settings TEXT NOT NULL DEFAULT '{}',
        totals TEXT NOT NULL DEFAULT '{}',
        visited REAL  -- NULL for the house, which is never forgotten
    );
    CREATE INDEX forgettable ON players (visited) WHERE password_hash IS NULL;
    INSERT INTO players (name, name_key)
    VALUES ('beginner', 'beginner'), ('tyro', 'tyro'), ('expert', 'expert');

    -- A token is inserted again whenever it is used, so rowids give the order of use.
    CREATE TABLE tokens (hash BLOB NOT NULL UNIQUE, player INTEGER NOT NULL);
    CREATE INDEX tokens_by_player ON tokens (player);

    CREATE TABLE tables (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        booking TEXT NOT NULL
    );

    -- The next two are indexes of the bookings, rewritten whenever one is saved.
    CREATE TABLE unfinished (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        state TEXT NOT NULL,
        private INTEGER NOT NULL,
        creator INTEGER NOT NULL,
        clock REAL NOT NULL,
        people INTEGER NOT NULL,
        changed REAL NOT NULL
    );
    CREATE TABLE members (
        player INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seated INTEGER NOT NULL,
        by_choice INTEGER NOT NULL,
        PRIMARY KEY (player, finished, number)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_table ON members (number);

    -- A table's log is its chapters in rowid order, and then its entries in the journal.
    CREATE TABLE chapters (id TEXT NOT NULL, entries BLOB NOT NULL);
    CREATE INDEX chapters_by_table ON chapters (id);
    CREATE TABLE journal (entries TEXT NOT NULL);
    """,
    """
    -- No table changes, but the journal may hold the mark [id, null], which format 1 would misread.
    -- It means that the table's entries before it have become a chapter.
    """,
    """
    -- The one or two skeletons of each name but a guest's or the house's. See skeletons.py.
    CREATE TABLE skeletons (
        skeleton TEXT NOT NULL,
        player INTEGER NOT NULL,
        PRIMARY KEY (skeleton, player)
    ) WITHOUT ROWID;
    CREATE INDEX skeletons_by_player ON skeletons (player);
    -- One row: the skeletons follow these rules up to this player, or for everybody if it is NULL.
    CREATE TABLE skeleton_progress (rules TEXT NOT NULL, player INTEGER);
    INSERT INTO skeleton_progress VALUES ('', 0);

    -- When each finished table ended. Earlier formats do not say, so theirs count from the upgrade.
    CREATE TABLE finished (number INTEGER PRIMARY KEY, ended REAL NOT NULL);
    INSERT INTO finished SELECT number, strftime('%s', 'now') FROM tables
    WHERE number NOT IN (SELECT number FROM unfinished);
    CREATE INDEX finished_by_age ON finished (ended);

    -- The setup of a new table is here, and no longer in its booking, which listings must read.
    CREATE TABLE setups (id TEXT PRIMARY KEY, setup BLOB NOT NULL);
    """,
    """
    CREATE TABLE ignores (
        player INTEGER NOT NULL,
        ignored INTEGER NOT NULL,
        PRIMARY KEY (player, ignored)
    );
    CREATE INDEX ignores_by_ignored ON ignores (ignored);
    """,
    """
    -- A result for each game that was not abandoned, numbered in the order of storing.
    CREATE TABLE results (
        number INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL,
        game TEXT NOT NULL,
        rules INTEGER NOT NULL,
        ended DOUBLE PRECISION NOT NULL,
        fixed INTEGER NOT NULL,
        rated INTEGER NOT NULL,
        ladder INTEGER NOT NULL,
        played_out INTEGER NOT NULL,
        had_stand_in INTEGER NOT NULL,
        voided INTEGER NOT NULL
    );
    CREATE INDEX results_by_table ON results (table_id);
    CREATE INDEX rated_results ON results (number) WHERE rated = 1 AND voided = 0;
    CREATE INDEX ladder_results ON results (game, number) WHERE ladder = 1 AND voided = 0;
    CREATE TABLE placings (
        result INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        player INTEGER NOT NULL,
        version TEXT,
        rank INTEGER NOT NULL,
        score BIGINT NOT NULL,
        won INTEGER NOT NULL,
        resigned INTEGER NOT NULL,
        PRIMARY KEY (result, seat)
    ) WITHOUT ROWID;
    CREATE INDEX placings_by_player ON placings (player, result);
    -- One row. Finished tables up to the number `unfilled` have yet to be given their results.
    CREATE TABLE result_progress (unfilled INTEGER, revision INTEGER NOT NULL);
    INSERT INTO result_progress SELECT max(number), 0 FROM finished;

    -- The rest is derived from the results. See opponents.py, ratings.py and ladder.py.
    CREATE TABLE opponents (
        player INTEGER NOT NULL,
        game TEXT NOT NULL,
        opponent INTEGER NOT NULL,
        games INTEGER NOT NULL,
        won INTEGER NOT NULL,
        lost INTEGER NOT NULL,
        PRIMARY KEY (player, game, opponent)
    ) WITHOUT ROWID;
    CREATE INDEX opponents_by_games ON opponents (player, game, games);

    CREATE TABLE ratings (
        player INTEGER NOT NULL,
        generation INTEGER NOT NULL,
        game TEXT NOT NULL,
        mu DOUBLE PRECISION NOT NULL,
        sigma DOUBLE PRECISION NOT NULL,
        games INTEGER NOT NULL,
        course TEXT NOT NULL,
        listed INTEGER NOT NULL,
        PRIMARY KEY (player, generation, game)
    ) WITHOUT ROWID;
    CREATE INDEX leaderboards ON ratings (generation, game, listed, mu DESC, player);
    -- One row. Unless it is `shown`, the `newest` generation has been rebuilt only up to `result`.
    CREATE TABLE rating_progress (
        method TEXT NOT NULL,
        shown INTEGER NOT NULL,
        newest INTEGER NOT NULL,
        result INTEGER NOT NULL
    );
    INSERT INTO rating_progress VALUES ('', 0, 0, 0);

    CREATE TABLE ladder_ratings (
        game TEXT NOT NULL,
        player INTEGER NOT NULL,
        version TEXT NOT NULL,
        rating DOUBLE PRECISION NOT NULL,
        low DOUBLE PRECISION NOT NULL,
        high DOUBLE PRECISION NOT NULL,
        games INTEGER NOT NULL,
        PRIMARY KEY (player, game, version)
    ) WITHOUT ROWID;
    CREATE INDEX ladders ON ladder_ratings (game, rating DESC, player, version);
    CREATE TABLE ladder_checkpoints (
        game TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        result INTEGER NOT NULL,
        totals TEXT NOT NULL
    );

    ALTER TABLE unfinished ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
    """,
    """
    -- The review of a finished table, as JSON that zlib has compressed.
    CREATE TABLE reviews (id TEXT PRIMARY KEY, review BLOB NOT NULL);
    """,
    """
    -- A mute or a ban: of a player, with an empty address, or of an address, with the player 0.
    CREATE TABLE sanctions (
        player INTEGER NOT NULL,
        address TEXT NOT NULL,
        kind TEXT NOT NULL,
        until DOUBLE PRECISION NOT NULL,
        PRIMARY KEY (player, address, kind)
    );
    """,
    """
    -- The ladder keeps running totals, and reads no results: see entrants.py. So it needs neither
    -- of these, nor the column `revision` of result_progress.
    DROP TABLE ladder_checkpoints;
    DROP INDEX ladder_results;

    -- A game needs a new fit when its totals have had more `changes` than were `fitted`.
    CREATE TABLE ladder_games (
        game TEXT PRIMARY KEY,
        seats INTEGER NOT NULL,
        lowest_wins INTEGER NOT NULL,
        changes BIGINT NOT NULL,
        fitted BIGINT NOT NULL
    );
    CREATE TABLE ladder_entrants (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER NOT NULL,
        game TEXT NOT NULL,
        version TEXT NOT NULL,
        entered DOUBLE PRECISION NOT NULL,
        offered DOUBLE PRECISION NOT NULL,
        games BIGINT NOT NULL,
        strength DOUBLE PRECISION,
        variance DOUBLE PRECISION,
        UNIQUE (player, game, version)
    );
    CREATE INDEX ladder_entrants_by_game ON ladder_entrants (game);
    CREATE TABLE head_to_heads (
        entrant INTEGER NOT NULL,
        opponent INTEGER NOT NULL,
        meetings BIGINT NOT NULL,
        results BIGINT NOT NULL,
        nets BIGINT NOT NULL,
        products BIGINT NOT NULL,
        PRIMARY KEY (entrant, opponent)
    ) WITHOUT ROWID;
    """,
    """
    -- How many listed ratings are at least `lowest`, and less than ten points above it.
    CREATE TABLE rating_bands (
        generation INTEGER NOT NULL,
        game TEXT NOT NULL,
        lowest INTEGER NOT NULL,
        players INTEGER NOT NULL,
        PRIMARY KEY (generation, game, lowest)
    ) WITHOUT ROWID;
    INSERT INTO rating_bands SELECT generation, game, whole - (whole % 10 + 10) % 10, count(*)
    FROM (SELECT *, CAST(mu AS INTEGER) - (mu < CAST(mu AS INTEGER)) AS whole FROM ratings)
    WHERE listed = 1 GROUP BY 1, 2, 3;
    """,
]
