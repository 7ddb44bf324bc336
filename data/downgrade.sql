-- Turns a database of this release into one of format 3, which release 0.3.0 reads.
DROP TRIGGER table_deleted;
DROP TRIGGER tournament_deleted;
DROP TRIGGER daily_channel_deleted;
DROP TABLE regulars;

CREATE TEMP VIEW notices AS
SELECT
    kind, subject_id, message_id AS post_id,
    json_extract(value, '$[0]') AS person, json_extract(value, '$[1]') AS reason,
    json_extract(value, '$[4]') AS sent_in
FROM outbox, json_each(outbox.notices)
WHERE reason NOT IN ('removed', 'round end', 'declined', 'silent');
CREATE TEMP VIEW others AS
SELECT
    kind, subject_id,
    json_extract(value, '$[0]') AS other_channel, json_extract(value, '$[1]') AS other_id,
    (
        SELECT json_group_array(json_array(person, reason)) FROM notices
        WHERE (notices.kind, notices.subject_id, sent_in)
            = (outbox.kind, outbox.subject_id, json_extract(each.value, '$[1]'))
    ) AS pings
FROM outbox, json_each(outbox.others) AS each;

ALTER TABLE tables ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN shown_revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN message_id INTEGER;
ALTER TABLE tables ADD COLUMN message_channel_id INTEGER;
ALTER TABLE tables ADD COLUMN editable INTEGER NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN mentioned TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN pending TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN deferred TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN adverts TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN short_pings TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN obsolete TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN blocked_at REAL;
ALTER TABLE tables ADD COLUMN retry_at REAL;
-- That release defers a pending ping by itself, if its reader is asleep.
UPDATE tables SET
    (revision, shown_revision, message_id, message_channel_id, editable, blocked_at, retry_at) = (
        SELECT revision, shown_revision, message_id, channel_id, editable, refused_at, retry_at
        FROM outbox WHERE kind = 'table' AND subject_id = id
    ),
    mentioned = (
        SELECT json_group_array(json_array(person, reason)) FROM notices
        WHERE kind = 'table' AND subject_id = id AND sent_in = post_id
    ),
    pending = (
        SELECT json_group_array(json_array(person, reason)) FROM notices
        WHERE kind = 'table' AND subject_id = id AND sent_in IS NULL AND reason != 'seats'
    ),
    (short_pings, adverts, obsolete) = (
        SELECT
            json_group_array(json_array(other_channel, other_id, json(pings)))
                FILTER (WHERE pings != '[]' AND NOT instr(pings, '"seats"')),
            json_group_array(json_array(other_channel, other_id))
                FILTER (WHERE instr(pings, '"seats"')),
            json_group_array(json_array(other_channel, other_id)) FILTER (WHERE pings = '[]')
        FROM others WHERE kind = 'table' AND subject_id = id
    )
WHERE id IN (SELECT subject_id FROM outbox WHERE kind = 'table');
UPDATE tables SET due_at = min(retry_at, coalesce(due_at, retry_at)) WHERE retry_at;
CREATE INDEX tables_holding ON tables (id) WHERE deferred != '[]';
CREATE INDEX tables_undelivered ON tables (id)
    WHERE (shown_revision < revision AND blocked IS NULL) OR pending != '[]' OR obsolete != '[]';

-- That release knows no rounds, and would wait for ever between two of them.
UPDATE tournaments SET document = json_set(document, '$.stage', 'cancelled')
WHERE json_extract(document, '$.stage') = 'running' AND NOT instr(document, '"points":null');
UPDATE tournaments SET settled = 0, document = (
    SELECT json_set(
        document, '$.revision', revision, '$.shown_revision', shown_revision,
        '$.message_id', message_id, '$.buried', json(iif(editable, 'false', 'true')),
        '$.old_message_id', (
            SELECT other_id FROM others WHERE kind = 'tournament' AND subject_id = id AND pings = '[]'
        ),
        '$.announced', json(iif(
            json_extract(document, '$.stage') IN ('sign-up', 'running') OR shown_revision < revision,
            'false', 'true'
        )),
        '$.to_tell', json((
            SELECT json_group_array(key) FROM json_each(document, '$.entrants')
            WHERE json_extract(value, '$.user_id') IN (
                SELECT person FROM notices WHERE kind = 'tournament' AND subject_id = tournaments.id
                    AND reason = 'cancelled' AND sent_in IS NULL
            )
        ))
    )
    FROM outbox WHERE kind = 'tournament' AND subject_id = id
)
WHERE id IN (SELECT subject_id FROM outbox WHERE kind = 'tournament');

ALTER TABLE daily_channels ADD COLUMN posted_day INTEGER NOT NULL DEFAULT 0;
UPDATE daily_channels SET posted_day = coalesce(
    (SELECT shown_revision FROM outbox WHERE kind = 'daily' AND subject_id = guild_id), 0
);
DROP VIEW others;
DROP VIEW notices;
DROP TABLE outbox;

ALTER TABLE tables DROP COLUMN asleep;
ALTER TABLE tables DROP COLUMN warned;
UPDATE seats SET stints = (SELECT json_group_array(json_remove(value, '$[3]')) FROM json_each(stints))
WHERE stints != '[]';
ALTER TABLE seats DROP COLUMN anonymous;
ALTER TABLE outcomes DROP COLUMN anonymous;
ALTER TABLE seats DROP COLUMN left_as;
ALTER TABLE seats DROP COLUMN automatic;
ALTER TABLE tables DROP COLUMN friendly;
ALTER TABLE tables DROP COLUMN own_thread;
-- That release would invite all whose names it finds, and would never delete those names.
UPDATE tables SET guest_names = (
    SELECT json_group_array(json(value)) FROM json_each(guest_names)
    WHERE json_extract(value, '$[0]') IN (SELECT value FROM json_each(invited))
)
WHERE turned_down != '[]';
ALTER TABLE tables DROP COLUMN turned_down;
ALTER TABLE tables DROP COLUMN level;
DROP TABLE daily_shares;
PRAGMA user_version = 3;
