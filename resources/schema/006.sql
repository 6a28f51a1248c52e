-- The cases that were replayed after the backup from which this database was restored.
CREATE TABLE lost_replays (
    case_name TEXT PRIMARY KEY,
    has_succeeded INTEGER NOT NULL
);
