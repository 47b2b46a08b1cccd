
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
