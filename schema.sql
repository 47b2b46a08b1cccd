-- The whistle store: one SQLite file that holds every record and every recording.
--
-- This file is the one source of the current schema. It is compiled into the program, and it also loads in the
-- sqlite3 shell. Times are whole seconds since 1970 in UTC, and durations are seconds. A `key` is a name as it is
-- compared, and a `search_text` is text without case or accents; the program computes both.
--
-- What stands under the heading of a version is also the migration to that version, so a released part never changes.

-- These two have an effect only before the first table exists. Audio is written a quarter faster in pages of this
-- size than in the usual 4 KB, and freed pages go back to the disk at every commit.
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = FULL;
-- "WHSL"
PRAGMA application_id = 1464357708;
PRAGMA user_version = 3;
PRAGMA foreign_keys = ON;

CREATE TABLE person (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL CHECK (name <> ''),
    key  TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE genre (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL CHECK (name <> ''),
    key  TEXT NOT NULL UNIQUE
) STRICT;

INSERT INTO genre (name, key) VALUES
    ('Unknown', 'unknown'), ('Blues', 'blues'), ('Classical', 'classical'), ('Electronic', 'electronic'),
    ('Jazz', 'jazz'), ('Metal', 'metal'), ('Pop', 'pop'), ('Reggae', 'reggae'), ('RnB', 'rnb'), ('Rock', 'rock'),
    ('Soul', 'soul');

--------------------------------------------------------------------------------------------------------------------
-- Audio

-- A recording's original bytes, stored once however many whistles use them.
--
-- A row with a `sha256` is whole and in use. A row without one is being written or being removed, a few chunks to a
-- transaction; once its `lease` has passed, any writer may remove it.
CREATE TABLE audio (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256   BLOB UNIQUE CHECK (length(sha256) = 32),
    lease    INTEGER CHECK (lease >= 0),
    size     INTEGER NOT NULL CHECK (size > 0),
    ending   TEXT NOT NULL,
    waveform BLOB NOT NULL,
    CHECK ((sha256 IS NULL) <> (lease IS NULL))
) STRICT;

CREATE INDEX audio_by_lease ON audio (lease) WHERE lease IS NOT NULL;

-- About a megabyte a row, so that neither a long import nor a slow listener holds others up.
CREATE TABLE audio_chunk (
    audio_id INTEGER NOT NULL REFERENCES audio ON DELETE CASCADE,
    position INTEGER NOT NULL CHECK (position >= 0),
    bytes    BLOB NOT NULL,
    PRIMARY KEY (audio_id, position)
) STRICT;

-- What version `method` of the pitch tracker heard; NULL `data` means no melody. `whistle reindex` redoes old ones.
CREATE TABLE melody (
    audio_id INTEGER PRIMARY KEY REFERENCES audio ON DELETE CASCADE,
    method   INTEGER NOT NULL,
    data     BLOB
) STRICT;

--------------------------------------------------------------------------------------------------------------------
-- Whistles and suggestions

-- AUTOINCREMENT keeps the id of a deleted record from being used again.
--
-- `uid` is not UNIQUE: to refuse a second one would tell an importer that someone's private whistle exists.
-- A solution keeps its own title and author, so it outlives the suggestion that it came from.
CREATE TABLE whistle (
    id                     INTEGER PRIMARY KEY AUTOINCREMENT,
    uid                    TEXT NOT NULL,
    audio_id               INTEGER NOT NULL REFERENCES audio,
    genre_id               INTEGER NOT NULL REFERENCES genre,
    author_id              INTEGER NOT NULL REFERENCES person,
    private                INTEGER NOT NULL DEFAULT 0 CHECK (private IN (0, 1)),
    created                INTEGER NOT NULL,
    recorded               INTEGER,
    duration               REAL NOT NULL CHECK (duration > 0),
    sample_rate            INTEGER NOT NULL CHECK (sample_rate > 0),
    channels               INTEGER NOT NULL CHECK (channels > 0),
    version                INTEGER NOT NULL DEFAULT 1 CHECK (version > 0),
    suggestion_count       INTEGER NOT NULL DEFAULT 0,
    solution_suggestion_id INTEGER REFERENCES suggestion ON DELETE SET NULL,
    solution_author_id     INTEGER REFERENCES person,
    solution_title         TEXT CHECK (solution_title <> ''),
    source                 TEXT,
    comments               TEXT NOT NULL DEFAULT '',
    search_text            TEXT NOT NULL DEFAULT '',
    CHECK ((solution_title IS NULL) = (solution_author_id IS NULL)),
    CHECK (solution_title IS NOT NULL OR solution_suggestion_id IS NULL)
) STRICT;

CREATE INDEX whistle_by_created ON whistle (created);
CREATE INDEX whistle_by_genre ON whistle (genre_id, created);
CREATE INDEX whistle_by_author ON whistle (author_id, created);
CREATE INDEX whistle_unsolved ON whistle (created) WHERE solution_title IS NULL;
CREATE INDEX whistle_solved ON whistle (created) WHERE solution_title IS NOT NULL;
CREATE INDEX whistle_solved_by_genre ON whistle (genre_id, created) WHERE solution_title IS NOT NULL;
CREATE INDEX whistle_private ON whistle (genre_id) WHERE private = 1;
CREATE INDEX whistle_by_uid ON whistle (uid);
CREATE INDEX whistle_by_audio ON whistle (audio_id);
CREATE INDEX whistle_by_solution ON whistle (solution_suggestion_id) WHERE solution_suggestion_id IS NOT NULL;

CREATE TRIGGER whistle_releases_audio AFTER DELETE ON whistle
WHEN NOT EXISTS (SELECT 1 FROM whistle WHERE audio_id = old.audio_id) BEGIN
    UPDATE audio SET sha256 = NULL, lease = 0, waveform = x'' WHERE id = old.audio_id;
    DELETE FROM melody WHERE audio_id = old.audio_id;
END;

-- A suggestion points back at its whistle, so two people who suggest at once cannot conflict.
CREATE TABLE suggestion (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    uid         TEXT NOT NULL,
    whistle_id  INTEGER NOT NULL REFERENCES whistle ON DELETE CASCADE,
    author_id   INTEGER NOT NULL REFERENCES person,
    created     INTEGER NOT NULL,
    text        TEXT NOT NULL CHECK (text <> ''),
    search_text TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE INDEX suggestion_by_whistle ON suggestion (whistle_id, created);

-- What an edit or a solve changed, to tell the loser of a race. `fields` is a list such as "genre,comments".
CREATE TABLE revision (
    whistle_id INTEGER NOT NULL REFERENCES whistle ON DELETE CASCADE,
    version    INTEGER NOT NULL,
    fields     TEXT NOT NULL,
    PRIMARY KEY (whistle_id, version)
) STRICT, WITHOUT ROWID;

--------------------------------------------------------------------------------------------------------------------
-- Search
--
-- These indexes only find candidates; `search_text` decides. That text ends in two spaces, so that every word of
-- one or two characters is the start of a trigram, which the `_terms` tables list.

CREATE VIRTUAL TABLE whistle_search USING fts5 (
    search_text, content = whistle, content_rowid = id, tokenize = 'trigram case_sensitive 1', detail = none,
    columnsize = 0
);
CREATE VIRTUAL TABLE whistle_search_terms USING fts5vocab (whistle_search, row);

CREATE TRIGGER whistle_added AFTER INSERT ON whistle BEGIN
    INSERT INTO whistle_search (rowid, search_text) VALUES (new.id, new.search_text);
END;

CREATE TRIGGER whistle_reworded AFTER UPDATE OF search_text ON whistle WHEN old.search_text <> new.search_text BEGIN
    INSERT INTO whistle_search (whistle_search, rowid, search_text) VALUES ('delete', old.id, old.search_text);
    INSERT INTO whistle_search (rowid, search_text) VALUES (new.id, new.search_text);
END;

CREATE TRIGGER whistle_removed AFTER DELETE ON whistle BEGIN
    INSERT INTO whistle_search (whistle_search, rowid, search_text) VALUES ('delete', old.id, old.search_text);
END;

CREATE VIRTUAL TABLE suggestion_search USING fts5 (
    search_text, content = suggestion, content_rowid = id, tokenize = 'trigram case_sensitive 1', detail = none,
    columnsize = 0
);
CREATE VIRTUAL TABLE suggestion_search_terms USING fts5vocab (suggestion_search, row);

CREATE TRIGGER suggestion_added AFTER INSERT ON suggestion BEGIN
    INSERT INTO suggestion_search (rowid, search_text) VALUES (new.id, new.search_text);
    UPDATE whistle SET suggestion_count = suggestion_count + 1 WHERE id = new.whistle_id;
END;

CREATE TRIGGER suggestion_removed AFTER DELETE ON suggestion BEGIN
    INSERT INTO suggestion_search (suggestion_search, rowid, search_text) VALUES ('delete', old.id, old.search_text);
    UPDATE whistle SET suggestion_count = suggestion_count - 1 WHERE id = old.whistle_id;
END;

--------------------------------------------------------------------------------------------------------------------
-- Notifications

-- Whistles up to `last_whistle_id` came before the subscription, and are never announced to it.
CREATE TABLE subscription (
    genre_id        INTEGER NOT NULL REFERENCES genre,
    person_id       INTEGER NOT NULL REFERENCES person,
    last_whistle_id INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (genre_id, person_id)
) STRICT, WITHOUT ROWID;

-- The message is put into words when it is read, so it follows a renamed person and holds no deleted text.
CREATE TABLE notification (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id     INTEGER NOT NULL REFERENCES person,
    kind          TEXT NOT NULL,
    whistle_id    INTEGER NOT NULL REFERENCES whistle ON DELETE CASCADE,
    genre_id      INTEGER REFERENCES genre,
    suggestion_id INTEGER REFERENCES suggestion ON DELETE CASCADE,
    created       INTEGER NOT NULL,
    read          INTEGER NOT NULL DEFAULT 0 CHECK (read IN (0, 1))
) STRICT;

CREATE INDEX notification_by_person ON notification (person_id);
CREATE INDEX notification_unread ON notification (person_id) WHERE read = 0;
CREATE INDEX notification_by_whistle ON notification (whistle_id, person_id);
CREATE INDEX notification_by_suggestion ON notification (suggestion_id) WHERE suggestion_id IS NOT NULL;

--------------------------------------------------------------------------------------------------------------------
-- Written tunes

-- `notes` holds every line that could be the melody, as docs/store.md lays out. `fingerprint` is a SHA-256 of the
-- title and the notes, by which a tune that is added again is known.
CREATE TABLE tune (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    title       TEXT NOT NULL CHECK (title <> ''),
    source      TEXT,
    duration    REAL NOT NULL,
    search_text TEXT NOT NULL,
    fingerprint BLOB NOT NULL UNIQUE,
    notes       BLOB NOT NULL
) STRICT;

-- The notes as version `method` of the matcher wants them. Apart from `tune`, so that a query reads few pages.
CREATE TABLE tune_index (
    tune_id INTEGER PRIMARY KEY REFERENCES tune ON DELETE CASCADE,
    method  INTEGER NOT NULL,
    data    BLOB NOT NULL
) STRICT;

--------------------------------------------------------------------------------------------------------------------
-- Sharing

-- Only the SHA-256 of a token is kept, so a copy of the store lets nobody in.
CREATE TABLE invitation (
    token_hash BLOB PRIMARY KEY CHECK (length(token_hash) = 32),
    person_id  INTEGER NOT NULL REFERENCES person,
    created    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE setting (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

--==================================================================================================================
-- Version 2

--------------------------------------------------------------------------------------------------------------------
-- Receipts
--
-- The idempotency key under which a record was stored, by which a repeat of the request is known.

CREATE TABLE whistle_receipt (
    whistle_id INTEGER PRIMARY KEY REFERENCES whistle ON DELETE CASCADE,
    key        TEXT NOT NULL
) STRICT;

CREATE INDEX whistle_receipt_by_key ON whistle_receipt (key);

CREATE TABLE suggestion_receipt (
    suggestion_id INTEGER PRIMARY KEY REFERENCES suggestion ON DELETE CASCADE,
    key           TEXT NOT NULL
) STRICT;

CREATE INDEX suggestion_receipt_by_key ON suggestion_receipt (key);

--------------------------------------------------------------------------------------------------------------------
-- Songs
--
-- The owner's music stays in its own files. A path is the bytes of an absolute one. A file's `size` and `modified`
-- show that it has changed, and its `sha256` where it has moved.

-- `method` is the version of the hearing that made its map.
CREATE TABLE song (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    path        BLOB NOT NULL UNIQUE,
    size        INTEGER NOT NULL,
    modified    REAL NOT NULL,
    sha256      BLOB NOT NULL CHECK (length(sha256) = 32),
    method      INTEGER NOT NULL,
    duration    REAL NOT NULL,
    title       TEXT NOT NULL CHECK (title <> ''),
    artist      TEXT,
    album       TEXT,
    search_text TEXT NOT NULL
) STRICT;

-- What was heard in the song, as SongMap.swift lays out. A query reads only those of its finalists.
CREATE TABLE song_map (
    song_id INTEGER PRIMARY KEY REFERENCES song ON DELETE CASCADE,
    data    BLOB NOT NULL
) STRICT;

-- The map as version `method` of the search's first stage wants it. A query reads them all.
CREATE TABLE song_index (
    song_id INTEGER PRIMARY KEY REFERENCES song ON DELETE CASCADE,
    method  INTEGER NOT NULL,
    data    BLOB NOT NULL
) STRICT;

-- The folders that `whistle songs update` goes over.
CREATE TABLE song_folder (
    path BLOB PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- A file that is not opened again until it changes: a removed song, a bad file with its `reason`, or else no music.
CREATE TABLE omitted_file (
    path     BLOB PRIMARY KEY,
    size     INTEGER NOT NULL,
    modified REAL NOT NULL,
    removed  INTEGER NOT NULL CHECK (removed IN (0, 1)),
    reason   TEXT
) STRICT, WITHOUT ROWID;

--------------------------------------------------------------------------------------------------------------------
-- Where tunes came from

-- The bytes of the file's whole path; for a member of an archive, as if the archive were a folder. A starter tune has
-- no row, nor has a tune of version 1 until its file is added again.
CREATE TABLE tune_origin (
    tune_id INTEGER PRIMARY KEY REFERENCES tune ON DELETE CASCADE,
    path    BLOB NOT NULL
) STRICT;

--------------------------------------------------------------------------------------------------------------------
-- Folders

-- The folders that a whistle's file was imported from, such as "Memos/Lisbon". They are part of its `search_text`.
CREATE TABLE whistle_folder (
    whistle_id INTEGER PRIMARY KEY REFERENCES whistle ON DELETE CASCADE,
    folder     TEXT NOT NULL
) STRICT;

--------------------------------------------------------------------------------------------------------------------
-- Notifications that arrive

-- Someone who follows each genre that is added.
ALTER TABLE person ADD COLUMN follows_new_genres INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER genre_added AFTER INSERT ON genre BEGIN
    INSERT INTO subscription (genre_id, person_id, last_whistle_id)
    SELECT new.id, id, (SELECT ifnull(max(id), 0) FROM whistle) FROM person WHERE follows_new_genres;
END;

-- A browser's Web Push subscription, which ends with the link that it was made under. `id` is the SHA-256 of
-- `endpoint`. Notifications up to `last_notification_id` have been pushed to it, or came before it.
CREATE TABLE push_device (
    id                   BLOB PRIMARY KEY,
    endpoint             TEXT NOT NULL,
    token_hash           BLOB NOT NULL REFERENCES invitation ON DELETE CASCADE,
    public_key           BLOB NOT NULL,
    secret               BLOB NOT NULL,
    created              INTEGER NOT NULL,
    last_notification_id INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

--------------------------------------------------------------------------------------------------------------------
-- Guests
--
-- A guest who suggests is a `person` whose key starts with "Guest:". No member's can, since theirs are in lower case.

-- Opens one public whistle to whoever has the token. Unless the primary key of a table without rowids comes first,
-- the integrity check of SQLite 3.40 reports NULLs that are not there.
CREATE TABLE guest_link (
    token_hash BLOB PRIMARY KEY,
    whistle_id INTEGER NOT NULL REFERENCES whistle ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TRIGGER whistle_closed AFTER UPDATE OF private ON whistle WHEN new.private BEGIN
    DELETE FROM guest_link WHERE whistle_id = new.id;
END;

--------------------------------------------------------------------------------------------------------------------
-- Hosts

-- Someone is a host while any link of theirs says so. Revoking them ends it.
ALTER TABLE invitation ADD COLUMN host INTEGER NOT NULL DEFAULT 0;

--------------------------------------------------------------------------------------------------------------------
-- Tune packs

-- What a search scans: the outlines of the tunes whose `id / 1024` is `number`, end to end. Any change to their indexes
-- drops it, and it is made again. `stamp` tells a program that keeps it in memory whether it is still the same.
CREATE TABLE tune_pack (
    number INTEGER PRIMARY KEY,
    method INTEGER NOT NULL,
    stamp  INTEGER NOT NULL,
    data   BLOB NOT NULL
) STRICT;

CREATE TRIGGER tune_index_added AFTER INSERT ON tune_index
BEGIN DELETE FROM tune_pack WHERE number = new.tune_id / 1024; END;

CREATE TRIGGER tune_index_changed AFTER UPDATE ON tune_index
BEGIN DELETE FROM tune_pack WHERE number = new.tune_id / 1024; END;

CREATE TRIGGER tune_index_removed AFTER DELETE ON tune_index
BEGIN DELETE FROM tune_pack WHERE number = old.tune_id / 1024; END;

--==================================================================================================================
-- Version 3

--------------------------------------------------------------------------------------------------------------------
-- Links that work once

-- A link that was made through the server, and ends with the invitation of its `maker`. With a `name` it lets in
-- someone new, who is no `person` until they join. Without, it adds a device of its maker's.
--
-- It is traded for a secret. The row stays until that secret is first used, since the answer may be lost on its way.
CREATE TABLE join_link (
    token_hash  BLOB PRIMARY KEY,
    maker       BLOB NOT NULL REFERENCES invitation ON DELETE CASCADE,
    name        TEXT,
    key         TEXT UNIQUE,
    created     INTEGER NOT NULL,
    secret_hash BLOB UNIQUE
) STRICT, WITHOUT ROWID;

CREATE TRIGGER person_added AFTER INSERT ON person BEGIN DELETE FROM join_link WHERE key = new.key; END;

CREATE TRIGGER person_renamed AFTER UPDATE OF key ON person BEGIN DELETE FROM join_link WHERE key = new.key; END;

-- A secret that goes back to a host's link, which the host could have used themselves. Of the whistles under its name,
-- it owns only those that were stored with such a secret. `host` too is a right of the one token.
ALTER TABLE invitation ADD COLUMN limited INTEGER NOT NULL DEFAULT 0;

CREATE TABLE limited_whistle (
    whistle_id INTEGER PRIMARY KEY REFERENCES whistle ON DELETE CASCADE
) STRICT;

-- A host may hold the very token that this person's limited link has, so that link opens no private whistle at all.
ALTER TABLE person ADD COLUMN link_exposed INTEGER NOT NULL DEFAULT 0;

-- Version 2 showed a host the lasting token, and did not note who made a link. But a host could invite only a new name,
-- so only a person's first link can be such a one, and only if someone with a lower id may then have been a host.
WITH
    linked AS MATERIALIZED (SELECT person_id, min(created) AS since, max(host) AS is_host FROM invitation GROUP BY 1),
    -- The page and a remote command line leave a receipt. A command on the file leaves none.
    stored AS MATERIALIZED (
        SELECT author_id, max(key IS NULL) AS on_file, min(created) FILTER (WHERE key IS NOT NULL) AS first_served
        FROM (
            SELECT author_id, created, key FROM whistle LEFT JOIN whistle_receipt ON whistle_id = id
            UNION ALL SELECT author_id, created, key FROM suggestion LEFT JOIN suggestion_receipt ON suggestion_id = id
        ) GROUP BY 1
    ),
    -- Revoking left a person without links. So anyone may have been a host until their oldest link was made, but for
    -- those who until then used only the file, as the owner does.
    suspect AS MATERIALIZED (
        SELECT id, iif(is_host, NULL, since) AS until
        FROM person LEFT JOIN linked ON person_id = id LEFT JOIN stored ON author_id = id
        WHERE key NOT GLOB 'Guest:*' AND (is_host OR on_file IS NOT 1 OR first_served < ifnull(since, 9e999))
        -- And so may a person who was merged away.
        UNION ALL SELECT id - 1, NULL FROM person WHERE id > 1 AND id - 1 NOT IN (SELECT id FROM person)
    )
UPDATE invitation SET limited = 1
WHERE NOT host AND (person_id, created) IN (SELECT person_id, since FROM linked)
    AND EXISTS (SELECT 1 FROM suspect WHERE id < person_id AND created < ifnull(until, 9e999));

UPDATE person SET link_exposed = 1 WHERE id IN (SELECT person_id FROM invitation WHERE limited);

-- Such a link keeps what was stored from the page, whose keys have a dash.
INSERT INTO limited_whistle (whistle_id)
SELECT w.id FROM person p CROSS JOIN whistle w ON w.author_id = p.id CROSS JOIN whistle_receipt r ON r.whistle_id = w.id
WHERE p.link_exposed AND r.key LIKE '%-%';

--------------------------------------------------------------------------------------------------------------------
-- Clips

-- A row for each whistle of someone else whose sound is in the clip, also by way of other clips.
CREATE TABLE clip (
    whistle_id  INTEGER NOT NULL REFERENCES whistle ON DELETE CASCADE,
    original_id INTEGER NOT NULL,
    hidden      INTEGER NOT NULL,
    PRIMARY KEY (whistle_id, original_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX clip_by_original ON clip (original_id);
CREATE INDEX clip_hidden ON clip (whistle_id) WHERE hidden;

CREATE TRIGGER original_changed AFTER UPDATE OF private ON whistle WHEN old.private <> new.private BEGIN
    UPDATE clip SET hidden = new.private WHERE original_id = new.id;
    DELETE FROM guest_link WHERE whistle_id IN (SELECT whistle_id FROM clip WHERE original_id = new.id);
END;

CREATE TRIGGER original_removed AFTER DELETE ON whistle BEGIN
    DELETE FROM whistle WHERE id IN (SELECT whistle_id FROM clip WHERE original_id = old.id);
END;

--------------------------------------------------------------------------------------------------------------------
-- What members have heard of the owner's songs, in seconds into each. A row counts for a day.

CREATE TABLE heard_excerpt (
    person_id INTEGER NOT NULL REFERENCES person,
    song_id   INTEGER NOT NULL,
    start     REAL NOT NULL,
    stop      REAL NOT NULL,
    created   INTEGER NOT NULL
) STRICT;

--------------------------------------------------------------------------------------------------------------------
-- The books that hold each tune

-- In the order of each book. `path` is as in `tune_origin`, but a bare name for an upload or a tune of version 1, and
-- empty for the starter book.
CREATE TABLE tune_book (
    tune_id INTEGER NOT NULL REFERENCES tune ON DELETE CASCADE,
    path    BLOB NOT NULL
) STRICT;

CREATE INDEX tune_book_by_tune ON tune_book (tune_id);
CREATE INDEX tune_book_by_path ON tune_book (path);

INSERT INTO tune_book (tune_id, path)
SELECT id, coalesce(path, CAST(source AS BLOB), x'') FROM tune LEFT JOIN tune_origin ON tune_id = id ORDER BY id;

DROP TABLE tune_origin;

-- `lines` is a JSON array of {"text", "time"}; a time is in seconds from the tune's start, or null.
CREATE TABLE tune_lyrics (
    tune_id INTEGER PRIMARY KEY REFERENCES tune ON DELETE CASCADE,
    lines   TEXT NOT NULL
) STRICT;

--------------------------------------------------------------------------------------------------------------------
-- The conversation

-- A remark is a row of `suggestion` that is no guess, and is not counted as one.
ALTER TABLE suggestion ADD COLUMN remark INTEGER NOT NULL DEFAULT 0;
ALTER TABLE suggestion ADD COLUMN rejected INTEGER NOT NULL DEFAULT 0;

DROP TRIGGER suggestion_added;
CREATE TRIGGER suggestion_added AFTER INSERT ON suggestion BEGIN
    INSERT INTO suggestion_search (rowid, search_text) VALUES (new.id, new.search_text);
    UPDATE whistle SET suggestion_count = suggestion_count + 1 WHERE id = new.whistle_id AND NOT new.remark;
END;

DROP TRIGGER suggestion_removed;
CREATE TRIGGER suggestion_removed AFTER DELETE ON suggestion BEGIN
    INSERT INTO suggestion_search (suggestion_search, rowid, search_text) VALUES ('delete', old.id, old.search_text);
    UPDATE whistle SET suggestion_count = suggestion_count - 1 WHERE id = old.whistle_id AND NOT old.remark;
END;

-- Word of the first whistle of an import, whose key is `batch`, stands for `count` of them.
ALTER TABLE notification ADD COLUMN batch TEXT;
ALTER TABLE notification ADD COLUMN count INTEGER NOT NULL DEFAULT 1;

CREATE INDEX notification_by_batch ON notification (batch, person_id) WHERE batch IS NOT NULL;

-- Word of a match has its `title`. If that is a solved whistle's, it is hidden and deleted with that `origin_id`.
ALTER TABLE notification ADD COLUMN title TEXT;
ALTER TABLE notification ADD COLUMN origin_id INTEGER REFERENCES whistle ON DELETE CASCADE;

CREATE INDEX notification_by_origin ON notification (origin_id) WHERE origin_id IS NOT NULL;

-- A running server tries the waiting whistles again when this count rises.
CREATE TRIGGER solution_added AFTER UPDATE OF solution_title, private ON whistle
WHEN new.solution_title IS NOT NULL AND (new.solution_title IS NOT old.solution_title OR old.private > new.private) BEGIN
    INSERT INTO setting (name, value) VALUES ('solutions', 1) ON CONFLICT DO UPDATE SET value = value + 1;
END;

--------------------------------------------------------------------------------------------------------------------
-- Songs as they are kept

-- A track of an album in one file lasts from `start` to `stop`, in seconds, and the last to the file's end. Its `path`
-- ends in its start, as if the file were a folder.
ALTER TABLE song ADD COLUMN start REAL;
ALTER TABLE song ADD COLUMN stop REAL;
ALTER TABLE song ADD COLUMN year INTEGER;
ALTER TABLE song ADD COLUMN genre TEXT;

-- The columns that the owner has corrected, such as "title year". Its file no longer changes them.
ALTER TABLE song ADD COLUMN edited TEXT NOT NULL DEFAULT '';

-- `changed` is the file's change time, and `context` a digest of what else its names came from: the cue sheets and
-- lyrics beside it, its charset and its added folder.
ALTER TABLE song ADD COLUMN changed REAL NOT NULL DEFAULT 0;
ALTER TABLE song ADD COLUMN context INTEGER NOT NULL DEFAULT 0;

-- How its file was read: 1 without TagLib, 2 with it. Its `sha256` is then of the bytes that hold the sound alone. At
-- 0, as version 2 left it, it is of the whole file.
ALTER TABLE song ADD COLUMN reading INTEGER NOT NULL DEFAULT 0;

-- `lines` is a JSON array of {"text", "time"}; a time is in seconds from the song's start, or null.
CREATE TABLE song_lyrics (
    song_id     INTEGER PRIMARY KEY REFERENCES song ON DELETE CASCADE,
    lines       TEXT NOT NULL,
    search_text TEXT NOT NULL
) STRICT;

-- A song that was removed, and is not learnt again wherever its file goes. The columns are those of `song`, and version
-- 2 kept no `sha256`. `depth` is 0 if it was removed itself, 1 if its folder was, and so on.
CREATE TABLE removed_song (
    path     BLOB PRIMARY KEY,
    start    REAL,
    size     INTEGER NOT NULL,
    modified REAL NOT NULL,
    changed  REAL NOT NULL DEFAULT 0,
    context  INTEGER NOT NULL DEFAULT 0,
    reading  INTEGER NOT NULL DEFAULT 0,
    sha256   BLOB NOT NULL DEFAULT x'',
    depth    INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

INSERT INTO removed_song (path, size, modified) SELECT path, size, modified FROM omitted_file WHERE removed;

-- Version 2 refused files that can be read, and kept verdicts that were not the file's fault.
DROP TABLE omitted_file;

-- A file that is not opened again until it changes: a bad file with its `reason`, or else no music.
CREATE TABLE omitted_file (
    path     BLOB PRIMARY KEY,
    size     INTEGER NOT NULL,
    modified REAL NOT NULL,
    changed  REAL NOT NULL,
    context  INTEGER NOT NULL,
    reason   TEXT
) STRICT, WITHOUT ROWID;

-- What the owner said about a path: the charset of its old tags, a pattern to exclude under it, that it is a folder
-- that was removed, or that it is a file that was named by itself.
CREATE TABLE song_rule (
    path  BLOB NOT NULL,
    kind  TEXT NOT NULL CHECK (kind IN ('encoding', 'exclude', 'removed', 'named')),
    value BLOB NOT NULL,
    PRIMARY KEY (path, kind, value)
) STRICT, WITHOUT ROWID;

-- Like `song_index`, in steps twice as long. It lies apart so that a query can read all of these and few of those.
CREATE TABLE song_coarse_index (
    song_id INTEGER PRIMARY KEY REFERENCES song ON DELETE CASCADE,
    method  INTEGER NOT NULL,
    data    BLOB NOT NULL
) STRICT;

-- The peaks by which the song's recording is known when it is played aloud. A song of version 2 has none until it is
-- heard again.
CREATE TABLE song_fingerprint (
    song_id INTEGER PRIMARY KEY REFERENCES song ON DELETE CASCADE,
    data    BLOB NOT NULL
) STRICT;
