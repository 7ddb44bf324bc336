CREATE TABLE tables (
    id                 INTEGER PRIMARY KEY,
    game_id            TEXT    NOT NULL,
    rules_version      INTEGER NOT NULL,
    options            TEXT    NOT NULL,
    seed               BLOB    NOT NULL,
    guild_id           INTEGER,
    channel_id         INTEGER NOT NULL,
    opened_at          REAL    NOT NULL,
    status             TEXT    NOT NULL,
    ending             TEXT,
    invited            TEXT    NOT NULL,
    rematch_of         INTEGER,
    round_start        INTEGER NOT NULL,
    pace               TEXT    NOT NULL,
    due_at             REAL,
    paused_at          REAL,
    attending          INTEGER,
    waiting_for        INTEGER,
    turn_began_at      REAL,
    ping_at            REAL,
    remind_at          REAL,
    deadline           REAL,
    reminded           INTEGER NOT NULL,
    impatient          TEXT    NOT NULL,
    standing_in        INTEGER NOT NULL,
    revision           INTEGER NOT NULL,
    calls              INTEGER NOT NULL,
    held               TEXT    NOT NULL,
    held_until         REAL,
    message_id         INTEGER,
    message_channel_id INTEGER,
    shown_revision     INTEGER NOT NULL,
    shown_calls        INTEGER NOT NULL,
    blocked            TEXT,
    notice_id          INTEGER,
    notice_round_start INTEGER
);
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_waiting ON tables (waiting_for) WHERE waiting_for IS NOT NULL;
CREATE INDEX tables_of_servers ON tables (guild_id, status);
CREATE INDEX tables_behind ON tables (id) WHERE shown_revision < revision AND blocked IS NULL;

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    user_id  INTEGER,
    resigned INTEGER NOT NULL,
    level    TEXT    NOT NULL,
    former   TEXT    NOT NULL,
    since    INTEGER NOT NULL,
    erased   INTEGER NOT NULL,
    missed   INTEGER NOT NULL,
    plan     TEXT    NOT NULL,
    dropped  TEXT    NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE INDEX seats_of_people ON seats (user_id) WHERE user_id IS NOT NULL;

CREATE TABLE moves (
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    seat      INTEGER NOT NULL,
    notation  TEXT    NOT NULL,
    mover     TEXT    NOT NULL,
    ends_turn INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE habits (
    user_id     INTEGER PRIMARY KEY,
    time_zone   TEXT    NOT NULL,
    quiet_from  INTEGER NOT NULL,
    quiet_until INTEGER NOT NULL,
    pings       TEXT    NOT NULL
);

CREATE TABLE outages (
    began_at REAL PRIMARY KEY,
    ended_at REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE ratings (
    guild_id    INTEGER NOT NULL,
    game_id     TEXT    NOT NULL,
    user_id     INTEGER NOT NULL,
    mu          REAL    NOT NULL,
    sigma       REAL    NOT NULL,
    games       INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    rated_games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX ratings_of_people ON ratings (user_id);

CREATE TABLE departures (
    guild_id  INTEGER PRIMARY KEY,
    delete_at REAL NOT NULL
);
