-- Approval gates, other waits, and confirmed changes to workflows.

-- Where each waiting run stands.
CREATE TABLE waits (
    instance_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    node TEXT NOT NULL,
    is_gate INTEGER NOT NULL,
    since BIGINT NOT NULL,
    deadline BIGINT NOT NULL,
    PRIMARY KEY (instance_id, id)
) {clustered};

-- One row for each time that a run has reached a gate. Its case is that of the execution.
CREATE TABLE gates (
    id {key},
    instance_id BIGINT NOT NULL,
    execution_id BIGINT NOT NULL,
    node TEXT NOT NULL,
    turn INTEGER NOT NULL,
    summary TEXT NOT NULL,
    digest TEXT NOT NULL,
    since BIGINT NOT NULL,
    deadline BIGINT NOT NULL,
    status TEXT NOT NULL,
    changed_at BIGINT NOT NULL,
    approves INTEGER NOT NULL DEFAULT 0,
    decided_by TEXT NOT NULL DEFAULT '',
    outcome TEXT NOT NULL DEFAULT '',
    has_ended INTEGER NOT NULL DEFAULT 0,
    request {blob} NOT NULL,
    UNIQUE (instance_id, execution_id, node, turn)
);
CREATE INDEX gates_open ON gates (instance_id, status, deadline) WHERE has_ended = 0;

-- The secret that signs answers is only named here.
CREATE TABLE gate_keys (
    instance_id {given_key},
    secret_reference TEXT NOT NULL,
    credential_id TEXT NOT NULL,
    is_wanted INTEGER NOT NULL,
    error TEXT NOT NULL
);

CREATE TABLE workflow_changes (
    id {key},
    instance_id BIGINT NOT NULL,
    workflow_id BIGINT NOT NULL REFERENCES workflows (id),
    kind TEXT NOT NULL,
    node INTEGER NOT NULL,
    amount BIGINT NOT NULL,
    workflow_version TEXT NOT NULL,
    requested_at BIGINT NOT NULL,
    status TEXT NOT NULL,
    written TEXT NOT NULL DEFAULT '',
    publishes INTEGER NOT NULL DEFAULT 0,
    outcome TEXT NOT NULL DEFAULT ''
);
CREATE INDEX workflow_changes_by_status ON workflow_changes (instance_id, status);
