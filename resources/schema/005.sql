-- Bulk replays. Their cases and replays have no foreign keys: a sub-workflow's case goes when it joins its parent's.

CREATE TABLE batches (
    id {key},
    requested_by TEXT NOT NULL,
    requested_at BIGINT NOT NULL,
    run_by TEXT NOT NULL,
    reason TEXT NOT NULL,
    workflow TEXT NOT NULL,
    from_start INTEGER NOT NULL,
    has_edit INTEGER NOT NULL,
    -- What a person typed. It is not redacted, and is emptied when the batch ends.
    edit TEXT NOT NULL,
    pace INTEGER NOT NULL,
    status TEXT NOT NULL,
    changed_at BIGINT NOT NULL,
    next_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX batches_by_status ON batches (status, changed_at);

CREATE TABLE batch_causes (
    batch_id BIGINT NOT NULL REFERENCES batches (id),
    cause_id BIGINT NOT NULL,
    instance_id BIGINT NOT NULL,
    place INTEGER NOT NULL,
    phase TEXT NOT NULL,
    recent INTEGER NOT NULL DEFAULT 0,
    unsent INTEGER NOT NULL DEFAULT 0,
    workflow_version TEXT NOT NULL DEFAULT '',
    why_stopped TEXT NOT NULL DEFAULT '',
    seen_at BIGINT NOT NULL,
    PRIMARY KEY (batch_id, cause_id)
);
CREATE INDEX batch_causes_in_turn ON batch_causes (batch_id, phase, instance_id, place);
CREATE INDEX batch_causes_unsent ON batch_causes (batch_id, instance_id) WHERE unsent > 0;

CREATE TABLE batch_items (
    batch_id BIGINT NOT NULL REFERENCES batches (id),
    case_id BIGINT NOT NULL,
    case_version BIGINT NOT NULL,
    cause_id BIGINT NOT NULL,
    instance_id BIGINT NOT NULL,
    place INTEGER NOT NULL,
    status TEXT NOT NULL,
    replay_id BIGINT NOT NULL DEFAULT 0,
    outcome TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (batch_id, case_id)
);
CREATE INDEX batch_items_in_turn ON batch_items (batch_id, status, cause_id, place);
CREATE INDEX batch_items_under_way ON batch_items (batch_id) WHERE status = 'under_way';
