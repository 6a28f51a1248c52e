-- Runs that were stopped by hand, for which a person has asked a watcher to open a case.
CREATE TABLE wanted_cases (
    instance_id BIGINT NOT NULL,
    execution_id BIGINT NOT NULL,
    requested_by TEXT NOT NULL,
    PRIMARY KEY (instance_id, execution_id)
) {clustered};

-- The windows and watchers that are running, and the instances whose keys each has.
CREATE TABLE watchers (
    holder TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    person TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    can_serve TEXT NOT NULL,
    alive_until BIGINT NOT NULL
);

-- The cases that were replayed after the backup from which this database was restored.
CREATE TABLE lost_replays (
    case_name TEXT PRIMARY KEY,
    has_succeeded INTEGER NOT NULL
);

-- What lets a search skip blocks of cases and of audit entries: see `store/sieves.h`. Empty bits are yet to be made.
CREATE TABLE case_sieves (
    block {given_key},
    bits {blob} NOT NULL
) {wide_rows};
CREATE INDEX case_sieves_missing ON case_sieves (block) WHERE length(bits) = 0;
INSERT INTO case_sieves SELECT DISTINCT case_id / 32, CAST('' AS {blob}) FROM case_text;

CREATE TABLE audit_sieves (
    block {given_key},
    earliest_at BIGINT NOT NULL,
    latest_at BIGINT NOT NULL,
    bits {blob} NOT NULL
) {wide_rows};

CREATE INDEX cases_assigned ON cases (assignee) WHERE assignee <> '';

-- Each time that n8n's database was found reset, and the audit entry that says so.
CREATE TABLE resets (
    instance_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    audit_seq BIGINT NOT NULL,
    PRIMARY KEY (instance_id, number)
);
