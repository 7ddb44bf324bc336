CREATE TABLE tables (
    id             INTEGER PRIMARY KEY,
    game_id        TEXT    NOT NULL,
    rules_version  INTEGER NOT NULL,
    options        TEXT    NOT NULL,
    seed           BLOB    NOT NULL,
    guild_id       INTEGER,
    channel_id     INTEGER NOT NULL,
    opened_at      REAL    NOT NULL,
    status         TEXT    NOT NULL,
    ending         TEXT,
    due_at         REAL,
    attending      INTEGER,
    revision       INTEGER NOT NULL,
    calls          INTEGER NOT NULL,
    message_id     INTEGER,
    shown_revision INTEGER NOT NULL,
    shown_calls    INTEGER NOT NULL,
    blocked        TEXT
);
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_behind ON tables (id) WHERE shown_revision < revision AND blocked IS NULL;

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    user_id  INTEGER,
    resigned INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    notation TEXT    NOT NULL,
    mover    TEXT    NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
