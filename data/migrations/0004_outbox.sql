-- What is sent about a table, a tournament or a server's daily deal moves into a table of its own.
CREATE TABLE outbox (
    kind           TEXT    NOT NULL,
    subject_id     INTEGER NOT NULL,
    revision       INTEGER NOT NULL,
    shown_revision INTEGER NOT NULL,
    channel_id     INTEGER,
    message_id     INTEGER,
    editable       INTEGER NOT NULL DEFAULT 1,
    notices        TEXT    NOT NULL DEFAULT '[]',
    last_raised_at REAL    NOT NULL DEFAULT 0,
    others         TEXT    NOT NULL DEFAULT '[]',
    refused_at     REAL,
    retry_at       REAL,
    in_doubt       INTEGER NOT NULL DEFAULT 0,
    owed           INTEGER NOT NULL DEFAULT 0,
    wake_at        REAL,
    PRIMARY KEY (kind, subject_id)
) WITHOUT ROWID;
CREATE INDEX outbox_owed ON outbox (owed) WHERE owed;
CREATE INDEX outbox_waking ON outbox (wake_at) WHERE wake_at IS NOT NULL;

-- A deferred ping is due at once, and the dispatcher then works out how long to hold it.
INSERT INTO outbox
SELECT
    'table', id, revision, shown_revision, message_channel_id, message_id, editable,
    (
        SELECT json_group_array(json_array(
            json_extract(ping, '$[0]'), json_extract(ping, '$[1]'), 0, not_before, sent_in, 'chosen'
        ))
        FROM (
            SELECT value AS ping, NULL AS not_before, NULL AS sent_in FROM json_each(pending)
            UNION ALL SELECT value, 1, NULL FROM json_each(deferred)
            UNION ALL SELECT value, NULL, message_id FROM json_each(mentioned) WHERE message_id
            UNION ALL SELECT each.value, NULL, json_extract(post.value, '$[1]')
            FROM json_each(short_pings) AS post, json_each(post.value, '$[2]') AS each
            UNION ALL SELECT '[0, "seats"]', NULL, json_extract(value, '$[1]') FROM json_each(adverts)
        )
    ),
    0,
    (
        SELECT json_group_array(json_array(json_extract(value, '$[0]'), json_extract(value, '$[1]')))
        FROM (
            SELECT value FROM json_each(short_pings)
            UNION ALL SELECT value FROM json_each(adverts)
            UNION ALL SELECT value FROM json_each(obsolete)
        )
    ),
    blocked_at, retry_at, 0,
    CASE WHEN blocked = 'broken' THEN 0
        WHEN (shown_revision < revision AND blocked IS NULL) OR pending != '[]' THEN 2
        ELSE obsolete != '[]' END,
    CASE WHEN blocked = 'broken' THEN NULL WHEN deferred != '[]' THEN 1 ELSE retry_at END
FROM tables WHERE NOT private;
-- A lobby of the first release has a Join button that no longer works, so it is posted anew.
UPDATE outbox SET revision = revision + 1, owed = 2
WHERE NOT editable AND subject_id IN (SELECT id FROM tables WHERE status = 'lobby');
-- The first release did not try again by itself.
UPDATE outbox SET retry_at = 1, wake_at = 1
WHERE retry_at IS NULL AND subject_id IN (SELECT id FROM tables WHERE blocked != 'broken');

INSERT INTO outbox (
    kind, subject_id, revision, shown_revision, channel_id, message_id, editable, notices, others, owed
)
SELECT
    'tournament', id,
    json_extract(document, '$.revision') + json_extract(document, '$.buried'),
    json_extract(document, '$.shown_revision'),
    json_extract(document, '$.channel_id'),
    json_extract(document, '$.message_id'),
    NOT json_extract(document, '$.buried'),
    (
        SELECT json_group_array(json_array(person, reason, 0, NULL, NULL, 'chosen'))
        FROM (
            SELECT json_extract(document, '$.entrants[' || value || '].user_id') AS person, reason
            FROM (
                SELECT value, 'cancelled' AS reason FROM json_each(document, '$.to_tell')
                UNION ALL SELECT value, 'result' FROM json_each(document, '$.champions')
                WHERE NOT json_extract(document, '$.announced')
            )
        )
        WHERE person
    ),
    CASE WHEN json_extract(document, '$.old_message_id') THEN json_array(json_array(
        json_extract(document, '$.channel_id'), json_extract(document, '$.old_message_id')
    )) ELSE '[]' END,
    2 * (NOT settled)
FROM tournaments;
UPDATE tournaments SET document = json_remove(
    document, '$.revision', '$.shown_revision', '$.message_id', '$.buried', '$.old_message_id',
    '$.announced', '$.to_tell'
);

INSERT INTO outbox (kind, subject_id, revision, shown_revision)
SELECT 'daily', guild_id, posted_day, posted_day FROM daily_channels;
CREATE TABLE new_daily_channels (
    guild_id   INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL
);
INSERT INTO new_daily_channels SELECT guild_id, channel_id FROM daily_channels;
DROP TABLE daily_channels;
ALTER TABLE new_daily_channels RENAME TO daily_channels;

CREATE TABLE new_tables (
    id               INTEGER PRIMARY KEY,
    game_id          TEXT    NOT NULL,
    rules_version    INTEGER NOT NULL,
    options          TEXT    NOT NULL,
    seed             BLOB    NOT NULL,
    guild_id         INTEGER,
    channel_id       INTEGER NOT NULL,
    parent_id        INTEGER,
    opened_at        REAL    NOT NULL,
    status           TEXT    NOT NULL,
    ending           TEXT,
    ended_at         REAL,
    invited          TEXT    NOT NULL,
    guest_names      TEXT    NOT NULL,
    invitation_only  INTEGER NOT NULL,
    removed          TEXT    NOT NULL,
    erased           TEXT    NOT NULL,
    leavers          TEXT,
    ready_since      REAL,
    host_called      INTEGER NOT NULL,
    rematch_of       INTEGER,
    round_start      INTEGER NOT NULL,
    pace             TEXT    NOT NULL,
    due_at           REAL,
    paused_at        REAL,
    blocked          TEXT,
    last_clicker     INTEGER,
    standing_in      TEXT,
    pressed          TEXT    NOT NULL,
    hinted           TEXT    NOT NULL,
    rewound          INTEGER NOT NULL,
    event            TEXT    NOT NULL,
    event_id         INTEGER,
    event_game       INTEGER,
    title            TEXT    NOT NULL,
    hints            INTEGER NOT NULL,
    holidays         INTEGER NOT NULL,
    takeovers        INTEGER NOT NULL,
    private          INTEGER NOT NULL,
    sealed_until     REAL    NOT NULL,
    waiting_for      INTEGER,
    unnotified_since REAL,
    notified_at      REAL,
    promised         REAL,
    deadline         REAL,
    reminded         INTEGER NOT NULL,
    extended         INTEGER NOT NULL,
    votes            TEXT    NOT NULL,
    asleep           INTEGER NOT NULL DEFAULT 0,
    warned           INTEGER NOT NULL DEFAULT 0
);
INSERT INTO new_tables
SELECT
    id, game_id, rules_version, options, seed, guild_id, channel_id, parent_id, opened_at, status,
    ending, ended_at, invited, guest_names, invitation_only, removed, erased, leavers, ready_since,
    host_called, rematch_of, round_start, pace, due_at, paused_at, blocked, last_clicker,
    standing_in, pressed, hinted, rewound, event, event_id, event_game, title, hints, holidays,
    takeovers, private, sealed_until, waiting_for, unnotified_since, notified_at, promised,
    deadline, reminded, extended, votes,
    instr(deferred, '"turn"') > 0,
    reminded AND status = 'playing' AND NOT instr(pending || deferred, '"reminder"')
FROM tables;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tables_waiting ON tables (waiting_for) WHERE waiting_for IS NOT NULL;
CREATE INDEX tables_of_servers ON tables (guild_id, status);
CREATE UNIQUE INDEX tables_of_events ON tables (event, event_id, event_game)
    WHERE event_id IS NOT NULL;
CREATE INDEX private_tables ON tables (event, event_game, event_id) WHERE private;

CREATE TRIGGER table_deleted AFTER DELETE ON tables BEGIN
    DELETE FROM outbox WHERE kind = 'table' AND subject_id = old.id;
END;
CREATE TRIGGER tournament_deleted AFTER DELETE ON tournaments BEGIN
    DELETE FROM outbox WHERE kind = 'tournament' AND subject_id = old.id;
END;
CREATE TRIGGER daily_channel_deleted AFTER DELETE ON daily_channels BEGIN
    DELETE FROM outbox WHERE kind = 'daily' AND subject_id = old.guild_id;
END;

-- A person whose id is no longer known was told from a computer by their name.
ALTER TABLE seats ADD COLUMN anonymous INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outcomes ADD COLUMN anonymous INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET anonymous = 1 WHERE person IS NULL AND name IN ('Former player', 'An earlier player');
UPDATE outcomes SET anonymous = 1
WHERE person IS NULL AND name IN ('Former player', 'An earlier player');
UPDATE seats SET stints = (
    SELECT json_group_array(json_insert(value, '$[3]', json(CASE
        WHEN json_extract(value, '$[0]') IS NULL
            AND json_extract(value, '$[1]') IN ('Former player', 'An earlier player')
        THEN 'true' ELSE 'false'
    END)))
    FROM json_each(stints)
)
WHERE stints != '[]';

ALTER TABLE seats ADD COLUMN left_as INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN automatic INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN friendly INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN own_thread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN turned_down TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN level TEXT NOT NULL DEFAULT 'normal';

-- The channels in which an attempt at the daily deal has been shared.
CREATE TABLE daily_shares (
    table_id   INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (table_id, channel_id)
) WITHOUT ROWID;

-- The people whom Kamon keeps playing. `tables` is 0 once that has ended by itself.
CREATE TABLE regulars (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    games      TEXT    NOT NULL,
    tables     INTEGER NOT NULL,
    seen_at    REAL    NOT NULL,
    missed     INTEGER NOT NULL,
    UNIQUE (user_id, guild_id)
);
CREATE TRIGGER regular_deleted AFTER DELETE ON regulars BEGIN
    DELETE FROM outbox WHERE kind = 'regular' AND subject_id = old.id;
END;
