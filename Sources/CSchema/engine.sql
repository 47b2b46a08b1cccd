
-- The peaks by which the song's recording is known when it is played aloud. A song of version 2 has none until it is
-- heard again.
CREATE TABLE song_fingerprint (
    song_id INTEGER PRIMARY KEY REFERENCES song ON DELETE CASCADE,
    data    BLOB NOT NULL
) STRICT;
