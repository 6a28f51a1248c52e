-- Bulk replays.

CREATE TABLE batches (
    id {key}
);
