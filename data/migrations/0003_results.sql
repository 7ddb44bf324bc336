-- A seat that its person leaves becomes a computer's, and the table lists its leavers in order.
-- Those who have left so far all get the same order, since it was not recorded.
CREATE TEMP TABLE old_leavers AS
SELECT table_id, number, value AS person, coalesce(
    (
        SELECT json_extract(stint.value, '$[1]') FROM json_each(stints) AS stint
        WHERE json_extract(stint.value, '$[0]') = holder.value
    ),
    'An earlier player'
) AS name
FROM seats, json_each(former) AS holder WHERE former != '[]'
UNION ALL
SELECT table_id, number, user_id, name FROM seats WHERE resigned;
CREATE INDEX old_leavers_of_tables ON old_leavers (table_id);

-- Games that have been counted. Their places take a replay, so the bot stores their outcomes at
-- its next start, and empties this list.
CREATE TABLE unscored (
    table_id       INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    rating_changes TEXT NOT NULL
);
INSERT INTO unscored
SELECT id, coalesce(rating_changes, '[]') FROM tables
WHERE status = 'finished' OR (ending = 'deserted' AND id IN (SELECT table_id FROM old_leavers));

ALTER TABLE tables RENAME COLUMN looked TO pressed;
ALTER TABLE tables RENAME COLUMN rating_changes TO leavers;
ALTER TABLE tables ADD COLUMN erased TEXT NOT NULL DEFAULT '[]';
UPDATE tables SET leavers = (
    SELECT json_group_array(json_array(
        person, name, number,
        CASE WHEN was_removed THEN 'removed' ELSE 'resigned' END,
        0,
        -- Whoever has been removed so far was promised that the game would not count for them.
        json(CASE WHEN person IS NULL OR (has_pressed AND NOT was_removed) THEN 'true' ELSE 'false' END)
    ))
    FROM (
        SELECT *,
            person IN (SELECT value FROM json_each(removed)) AS was_removed,
            person IN (SELECT value FROM json_each(pressed)) AS has_pressed
        FROM old_leavers WHERE table_id = tables.id
    )
);
DROP TABLE old_leavers;

-- Nothing was kept of those who deleted their data, so a newcomer could be one of them.
UPDATE tables SET invitation_only = 1
WHERE status = 'playing' AND id IN (SELECT table_id FROM seats WHERE erased);

UPDATE seats SET stints = json_array(json_array(NULL, 'An earlier player', since))
WHERE since AND stints = '[]';
UPDATE seats SET user_id = NULL, name = 'Computer', stints = json_insert(
    stints, '$[' || json_array_length(stints) || ']', json_array(user_id, name, coalesce(
        (
            SELECT min(number) FROM moves
            WHERE table_id = seats.table_id AND seat = seats.number AND mover = 'computer'
                AND number >= seats.since AND number > (
                    SELECT coalesce(max(number), -1) FROM moves
                    WHERE table_id = seats.table_id AND seat = seats.number AND mover != 'computer'
                )
        ),
        (SELECT count(*) FROM moves WHERE table_id = seats.table_id)
    ))
)
WHERE resigned;

CREATE TABLE new_seats (
    table_id       INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    name           TEXT    NOT NULL,
    person         INTEGER,
    level          TEXT    NOT NULL,
    stints         TEXT    NOT NULL,
    missed         INTEGER NOT NULL,
    agreed_pace    TEXT,
    vacation_until REAL,
    covered        INTEGER NOT NULL,
    plan           TEXT    NOT NULL,
    dropped        TEXT    NOT NULL,
    committed      TEXT    NOT NULL,
    planned_at     INTEGER,
    committed_at   INTEGER,
    events_seen    INTEGER,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO new_seats
SELECT
    table_id, number, name, user_id, level, stints, missed, agreed_pace, vacation_until, covered,
    plan, dropped, committed, planned_at, committed_at, events_seen
FROM seats;
DROP TABLE seats;
ALTER TABLE new_seats RENAME TO seats;
CREATE INDEX seats_of_people ON seats (person) WHERE person IS NOT NULL;

CREATE TABLE outcomes (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    person   INTEGER,
    name     TEXT    NOT NULL,
    seat     INTEGER NOT NULL,
    place    INTEGER,
    leaving  TEXT,
    rating   INTEGER,
    gain     INTEGER,
    wins     INTEGER,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE INDEX outcomes_of_people ON outcomes (person) WHERE person IS NOT NULL;

-- Games and wins are counted from the outcomes.
CREATE TABLE new_ratings (
    guild_id    INTEGER NOT NULL,
    game_id     TEXT    NOT NULL,
    user_id     INTEGER NOT NULL,
    mu          REAL    NOT NULL,
    sigma       REAL    NOT NULL,
    rated_games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_id, user_id)
) WITHOUT ROWID;
INSERT INTO new_ratings
SELECT guild_id, game_id, user_id, mu, sigma, rated_games FROM ratings WHERE rated_games;
DROP TABLE ratings;
ALTER TABLE new_ratings RENAME TO ratings;
CREATE INDEX ratings_of_people ON ratings (user_id);

-- A pseudonym is a hash of a Discord id under this key.
INSERT INTO facts VALUES ('pseudonym key', hex(randomblob(32)));

-- People and servers whose data has been deleted, so that a restore can delete it again.
CREATE TABLE deletions (
    pseudonym  INTEGER PRIMARY KEY,
    deleted_at REAL NOT NULL
);

-- What a person had used of a limit when they deleted their data.
CREATE TABLE used_allowances (
    pseudonym  INTEGER NOT NULL,
    kind       TEXT    NOT NULL,
    began      REAL    NOT NULL,
    ended      REAL    NOT NULL,
    keep_until REAL    NOT NULL
);
CREATE INDEX allowances_of_people ON used_allowances (pseudonym);

-- The copies of the database that a migration or a restore has left beside it.
CREATE TABLE copies (
    name      TEXT PRIMARY KEY,
    delete_at REAL NOT NULL
) WITHOUT ROWID;

ALTER TABLE tables RENAME COLUMN tournament_id TO event_id;
ALTER TABLE tables RENAME COLUMN fixture TO event_game;
ALTER TABLE tables ADD COLUMN event TEXT NOT NULL DEFAULT '';
ALTER TABLE tables ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE tables ADD COLUMN hints INTEGER NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN holidays INTEGER NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN takeovers INTEGER NOT NULL DEFAULT 1;
UPDATE tables
SET event = 'tournament', title = json_array('🏆 A tournament game', '', '', json_object()),
    hints = 0, holidays = 0, takeovers = 0
WHERE event_id IS NOT NULL;
DROP INDEX tables_of_tournaments;
CREATE UNIQUE INDEX tables_of_events ON tables (event, event_id, event_game)
    WHERE event_id IS NOT NULL;

ALTER TABLE tables RENAME COLUMN owed TO pending;
ALTER TABLE tables RENAME COLUMN held TO deferred;
ALTER TABLE tables RENAME COLUMN spent TO obsolete;
ALTER TABLE tables RENAME COLUMN told_at TO notified_at;
ALTER TABLE tables RENAME COLUMN untold_since TO unnotified_since;
ALTER TABLE tables RENAME COLUMN attending TO last_clicker;
ALTER TABLE tables RENAME COLUMN impatient TO votes;
ALTER TABLE tables RENAME COLUMN unanswered TO adverts;
UPDATE tables SET adverts = '[]';

-- A moderator who closed a table was stored here, where no deletion would find them.
UPDATE tables SET last_clicker = NULL
WHERE NOT EXISTS (SELECT 1 FROM seats WHERE table_id = id AND person = last_clicker);

ALTER TABLE tables ADD COLUMN hinted TEXT NOT NULL DEFAULT '[]';

-- Previews were the default, so the stored setting cannot tell who chose them.
UPDATE preferences SET confirms = 0;

ALTER TABLE tables ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN sealed_until REAL NOT NULL DEFAULT 0;
CREATE INDEX private_tables ON tables (event, event_game, event_id) WHERE private;

INSERT INTO facts VALUES ('daily secret', hex(randomblob(32)));

-- The daily deals that were finished on their own day.
CREATE TABLE daily_results (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    day      INTEGER NOT NULL,
    guild_id INTEGER,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    over_par INTEGER NOT NULL,
    stars    INTEGER NOT NULL
);
CREATE INDEX daily_boards ON daily_results (guild_id, day, over_par, user_id, stars);
CREATE UNIQUE INDEX daily_results_of_people ON daily_results (user_id, day);

CREATE TABLE daily_channels (
    guild_id   INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    posted_day INTEGER NOT NULL
);

-- An outage may be one shard's. The whole bot is shard 0 of 1.
CREATE TABLE new_outages (
    began_at REAL    NOT NULL,
    ended_at REAL    NOT NULL,
    shard    INTEGER NOT NULL,
    shards   INTEGER NOT NULL
);
INSERT INTO new_outages SELECT began_at, ended_at, 0, 1 FROM outages;
DROP TABLE outages;
ALTER TABLE new_outages RENAME TO outages;
