CREATE TABLE watchers (
    holder TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    person TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    can_serve TEXT NOT NULL,
    alive_until BIGINT NOT NULL
);
