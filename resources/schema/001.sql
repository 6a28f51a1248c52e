-- For SQLite and PostgreSQL alike; {key} and {blob} stand for their column types.
-- Times are milliseconds since 1970. No column is nullable: a missing value is 0 or ''.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE instances (
    id {key},
    name TEXT NOT NULL UNIQUE,
    url TEXT NOT NULL,
    key_reference TEXT NOT NULL,
    headers_reference TEXT NOT NULL,
    ca_certificates TEXT NOT NULL,
    is_removed INTEGER NOT NULL DEFAULT 0,
    lease_holder TEXT NOT NULL DEFAULT '',
    lease_epoch BIGINT NOT NULL DEFAULT 0,
    lease_until BIGINT NOT NULL DEFAULT 0,
    sync_position TEXT NOT NULL DEFAULT '',
    synced_at BIGINT NOT NULL DEFAULT 0,
    sync_complete_at BIGINT NOT NULL DEFAULT 0,
    sync_error TEXT NOT NULL DEFAULT '',
    sync_failed_at BIGINT NOT NULL DEFAULT 0,
    sync_done BIGINT NOT NULL DEFAULT 0,
    sync_total BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE workflows (
    id {key},
    instance_id BIGINT NOT NULL REFERENCES instances (id),
    n8n_id TEXT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    named_by_execution BIGINT NOT NULL DEFAULT 0,
    tier TEXT NOT NULL DEFAULT 'unassigned',
    tier_since BIGINT NOT NULL DEFAULT 0,
    UNIQUE (instance_id, n8n_id)
);

-- Every run that Belay has seen listed, failed or not.
CREATE TABLE executions (
    instance_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    workflow_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    mode TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    stopped_at BIGINT NOT NULL,
    retry_of BIGINT NOT NULL,
    case_id BIGINT NOT NULL DEFAULT 0,
    is_sub_run INTEGER NOT NULL DEFAULT 0,
    is_pruned INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (instance_id, id)
) {clustered};
CREATE INDEX executions_of_case ON executions (case_id) WHERE case_id > 0;
CREATE INDEX executions_retrying ON executions (instance_id, retry_of) WHERE retry_of > 0;

-- Ids to ask for again: runs that had not ended, and ids that a list left out.
CREATE TABLE watched (
    instance_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    PRIMARY KEY (instance_id, id)
) {clustered};

-- What Belay read in a failed run. The outline, and the data in `evidence`, are JSON compressed with Zstandard.
CREATE TABLE failures (
    instance_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    class TEXT NOT NULL,
    failed_node TEXT NOT NULL,
    message TEXT NOT NULL,
    advice TEXT NOT NULL,
    parent_id BIGINT NOT NULL,
    child_id BIGINT NOT NULL,
    called_workflow TEXT NOT NULL,
    called_at BIGINT NOT NULL,
    outline {blob} NOT NULL,
    PRIMARY KEY (instance_id, id)
);
CREATE INDEX failures_of_parent ON failures (instance_id, parent_id) WHERE parent_id > 0;

CREATE TABLE evidence (
    instance_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    data {blob} NOT NULL,
    PRIMARY KEY (instance_id, id)
);

CREATE TABLE causes (
    id {key},
    workflow_id BIGINT NOT NULL,
    failed_node TEXT NOT NULL,
    class TEXT NOT NULL,
    pattern TEXT NOT NULL,
    UNIQUE (workflow_id, failed_node, class, pattern)
);

CREATE TABLE cases (
    id {key},
    instance_id BIGINT NOT NULL,
    execution_id BIGINT NOT NULL,
    workflow_id BIGINT NOT NULL,
    is_manual INTEGER NOT NULL,
    failed_at BIGINT NOT NULL,
    state TEXT NOT NULL,
    tier TEXT NOT NULL,
    sort_key BIGINT NOT NULL DEFAULT 0,
    owner TEXT NOT NULL DEFAULT '',
    claim_until BIGINT NOT NULL DEFAULT 0,
    version BIGINT NOT NULL DEFAULT 0,
    attempts INTEGER NOT NULL DEFAULT 0,
    cause_id BIGINT NOT NULL DEFAULT 0,
    class TEXT NOT NULL DEFAULT 'unknown',
    failed_node TEXT NOT NULL DEFAULT '',
    message TEXT NOT NULL DEFAULT '',
    UNIQUE (instance_id, execution_id)
);
-- These two hold every column that the queue filters on, so that a filter reads no row.
CREATE INDEX cases_in_order ON cases (sort_key, state, is_manual, tier, class, workflow_id, instance_id, failed_at);
CREATE INDEX cases_by_cause ON cases (cause_id, sort_key, state, is_manual, tier, class, workflow_id, instance_id, failed_at);
CREATE INDEX cases_in_hand ON cases (state, sort_key) WHERE state NOT IN ('pending_manual', 'resolved', 'discarded');
CREATE INDEX cases_claimed ON cases (claim_until) WHERE claim_until > 0;

-- What a search looks through: folded text, one value a line.
CREATE TABLE case_text (
    case_id {given_key},
    text TEXT NOT NULL
);

CREATE TABLE replays (
    id {key},
    case_id BIGINT NOT NULL REFERENCES cases (id),
    execution_id BIGINT NOT NULL,
    workflow TEXT NOT NULL,
    workflow_version TEXT NOT NULL,
    accepts_risk INTEGER NOT NULL,
    shown_risks TEXT NOT NULL,
    reason TEXT NOT NULL,
    requested_by TEXT NOT NULL,
    requested_at BIGINT NOT NULL,
    status TEXT NOT NULL,
    changed_at BIGINT NOT NULL,
    approved_by TEXT NOT NULL DEFAULT '',
    approved_digest TEXT NOT NULL DEFAULT '',
    epoch BIGINT NOT NULL DEFAULT 0,
    highest_known BIGINT NOT NULL DEFAULT 0,
    outcome TEXT NOT NULL DEFAULT '',
    has_ended INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX replays_of_case ON replays (case_id);
CREATE UNIQUE INDEX one_live_replay ON replays (case_id) WHERE has_ended = 0;

CREATE TABLE audit (
    seq {given_key},
    at BIGINT NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    case_name TEXT NOT NULL,
    value_before TEXT NOT NULL,
    value_after TEXT NOT NULL,
    reason TEXT NOT NULL,
    previous_hash TEXT NOT NULL,
    hash TEXT NOT NULL
);
CREATE INDEX audit_of_case ON audit (case_name, seq);
CREATE INDEX audit_by_actor ON audit (actor, seq);
CREATE INDEX audit_by_action ON audit (action, seq);

{append_only_audit};
