-- Owed pings are listed by person, and a turn's clock runs from when its player was told.
-- The table is rebuilt because SQLite before 3.35 cannot drop a column.
CREATE TABLE new_tables (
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
    standing_in        TEXT,
    looked             TEXT    NOT NULL,
    rating_changes     TEXT,
    waiting_for        INTEGER,
    untold_since       REAL,
    told_at            REAL,
    promised           REAL,
    deadline           REAL,
    reminded           INTEGER NOT NULL,
    extended           INTEGER NOT NULL,
    impatient          TEXT    NOT NULL,
    revision           INTEGER NOT NULL,
    shown_revision     INTEGER NOT NULL,
    message_id         INTEGER,
    message_channel_id INTEGER,
    editable           INTEGER NOT NULL,
    mentioned          TEXT    NOT NULL,
    owed               TEXT    NOT NULL,
    held               TEXT    NOT NULL,
    unanswered         TEXT    NOT NULL,
    short_pings        TEXT    NOT NULL,
    spent              TEXT    NOT NULL,
    blocked            TEXT,
    blocked_at         REAL,
    retry_at           REAL
);

CREATE TEMP VIEW old_tables AS
SELECT
    *,
    calls > shown_calls AS unsent,
    -- Whoever had just clicked was not pinged, and may not have seen their turn either.
    waiting_for IS NOT NULL AND NOT reminded AND (
        ping_at IS NOT NULL
        OR calls > shown_calls
        OR (attending IS waiting_for AND shown_revision < revision)
    ) AS untold,
    json_array(json_array(waiting_for, CASE WHEN reminded THEN 'reminder' ELSE 'turn' END)) AS turn_ping,
    CASE status WHEN 'lobby' THEN 'invited' ELSE 'result' END AS reason,
    CASE
        WHEN held != '[]' THEN held
        WHEN status = 'lobby' THEN invited
        ELSE (
            SELECT json_group_array(user_id) FROM seats
            WHERE table_id = id AND NOT resigned AND user_id IS NOT attending AND user_id IS NOT NULL
        )
    END AS concerned
FROM tables;

INSERT INTO new_tables
SELECT
    id, game_id, rules_version, options, seed, guild_id, channel_id, opened_at, status, ending,
    invited, rematch_of, round_start, pace,
    CASE WHEN blocked != 'broken' AND status != 'closed' THEN opened_at ELSE due_at END,
    paused_at, attending,
    CASE WHEN standing_in THEN 'stand-in' END,
    -- Who had opened their hand was not recorded. In a running game, only those who have not yet
    -- moved or planned are taken not to have.
    (
        SELECT json_group_array(person) FROM (
            SELECT value AS person FROM seats, json_each(former) WHERE table_id = old_tables.id
            UNION
            SELECT user_id FROM seats
            WHERE table_id = old_tables.id AND user_id IS NOT NULL AND status != 'lobby' AND (
                status != 'playing' OR resigned OR plan != '' OR since OR EXISTS (
                    SELECT 1 FROM moves
                    WHERE table_id = seats.table_id AND seat = seats.number
                        AND mover IN ('person', 'plan')
                )
            )
        )
    ),
    NULL,
    waiting_for, turn_began_at,
    CASE WHEN NOT untold THEN turn_began_at END,
    CASE WHEN NOT untold THEN deadline END,
    CASE WHEN NOT untold THEN deadline END,
    reminded, 0, impatient, revision, shown_revision, message_id, message_channel_id, 0,
    CASE WHEN waiting_for IS NOT NULL AND NOT untold AND attending IS NOT waiting_for
        AND waiting_for NOT IN (SELECT user_id FROM habits WHERE pings != 'channel')
        THEN turn_ping ELSE '[]' END,
    CASE
        WHEN waiting_for IS NOT NULL AND (untold OR unsent OR ping_at IS NOT NULL) THEN turn_ping
        WHEN status IN ('lobby', 'finished') AND (unsent OR held_until IS NOT NULL)
            THEN (SELECT json_group_array(json_array(value, reason)) FROM json_each(concerned))
        ELSE '[]'
    END,
    '[]', '[]', '[]',
    CASE WHEN notice_id IS NULL THEN '[]' ELSE
        json_array(json_array(coalesce(message_channel_id, channel_id), notice_id, json_array()))
    END,
    blocked,
    CASE WHEN blocked != 'broken' THEN coalesce(paused_at, opened_at) END,
    CASE WHEN blocked != 'broken' THEN opened_at END
FROM old_tables;

DROP VIEW old_tables;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
ALTER TABLE tables ADD COLUMN guest_names TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN rewound INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN parent_id INTEGER;
ALTER TABLE tables ADD COLUMN invitation_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN removed TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN ready_since REAL;
ALTER TABLE tables ADD COLUMN host_called INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN ended_at REAL;
ALTER TABLE tables ADD COLUMN tournament_id INTEGER;
ALTER TABLE tables ADD COLUMN fixture INTEGER;
CREATE UNIQUE INDEX tables_of_tournaments ON tables (tournament_id, fixture)
    WHERE tournament_id IS NOT NULL;
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_waiting ON tables (waiting_for) WHERE waiting_for IS NOT NULL;
CREATE INDEX tables_of_servers ON tables (guild_id, status);
CREATE INDEX tables_holding ON tables (id) WHERE held != '[]';
CREATE INDEX tables_undelivered ON tables (id)
    WHERE (shown_revision < revision AND blocked IS NULL) OR owed != '[]' OR spent != '[]';

ALTER TABLE seats ADD COLUMN agreed_pace TEXT;
ALTER TABLE seats ADD COLUMN vacation_until REAL;
ALTER TABLE seats ADD COLUMN covered INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN committed TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN planned_at INTEGER;
ALTER TABLE seats ADD COLUMN committed_at INTEGER;
ALTER TABLE seats ADD COLUMN events_seen INTEGER;
ALTER TABLE seats ADD COLUMN stints TEXT NOT NULL DEFAULT '[]';
UPDATE seats SET agreed_pace = (SELECT pace FROM tables WHERE id = table_id) WHERE user_id IS NOT NULL;

ALTER TABLE moves ADD COLUMN chosen_at INTEGER;
ALTER TABLE moves ADD COLUMN plan TEXT NOT NULL DEFAULT '';

ALTER TABLE habits RENAME TO preferences;
ALTER TABLE preferences ADD COLUMN vacations TEXT NOT NULL DEFAULT '[]';
ALTER TABLE preferences ADD COLUMN asked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE preferences ADD COLUMN text_display INTEGER NOT NULL DEFAULT 0;
ALTER TABLE preferences ADD COLUMN confirms INTEGER NOT NULL DEFAULT 1;
ALTER TABLE preferences ADD COLUMN invitations INTEGER NOT NULL DEFAULT 1;
ALTER TABLE preferences ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE preferences ADD COLUMN discord_language TEXT NOT NULL DEFAULT '';

CREATE INDEX seats_taken_over ON seats (table_id) WHERE former != '[]';

CREATE TABLE servers (
    guild_id       INTEGER PRIMARY KEY,
    channels       TEXT    NOT NULL,
    threads        INTEGER NOT NULL,
    pace           TEXT    NOT NULL,
    short          INTEGER NOT NULL,
    role_id        INTEGER,
    language       TEXT    NOT NULL,
    role_pinged_at REAL
);

-- Those of the last day that have pinged someone who has not come.
CREATE TABLE invitations (
    guest_id INTEGER NOT NULL,
    host_id  INTEGER NOT NULL,
    sent_at  REAL    NOT NULL
);
CREATE INDEX invitations_of_guests ON invitations (guest_id);

-- Each is read and written whole, as JSON. The other columns repeat what it is found by.
CREATE TABLE tournaments (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    settled  INTEGER NOT NULL,
    document TEXT    NOT NULL
);
CREATE INDEX tournaments_of_servers ON tournaments (guild_id);

CREATE TABLE reviews (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    made_at  REAL    NOT NULL,
    document TEXT    NOT NULL,
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX reviews_of_people ON reviews (user_id, made_at);
