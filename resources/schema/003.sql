-- What is known of a workflow, and the business keys of its runs.

ALTER TABLE instances ADD COLUMN catalogue_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE instances ADD COLUMN catalogue_due_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE instances ADD COLUMN catalogue_error TEXT NOT NULL DEFAULT '';

-- From n8n. Tags stand one a line.
ALTER TABLE workflows ADD COLUMN status TEXT NOT NULL DEFAULT 'unknown';
ALTER TABLE workflows ADD COLUMN tags TEXT NOT NULL DEFAULT '';
ALTER TABLE workflows ADD COLUMN has_gate INTEGER NOT NULL DEFAULT 0;
ALTER TABLE workflows ADD COLUMN saves_successes INTEGER NOT NULL DEFAULT 1;

-- From people.
ALTER TABLE workflows ADD COLUMN tier_set_by TEXT NOT NULL DEFAULT '';
ALTER TABLE workflows ADD COLUMN owner TEXT NOT NULL DEFAULT '';
ALTER TABLE workflows ADD COLUMN key_node TEXT NOT NULL DEFAULT '';
ALTER TABLE workflows ADD COLUMN key_pointer TEXT NOT NULL DEFAULT '';
ALTER TABLE workflows ADD COLUMN key_salt TEXT NOT NULL DEFAULT '';

CREATE INDEX cases_open_in_workflow ON cases (workflow_id, execution_id, is_manual)
    WHERE state NOT IN ('resolved', 'discarded', 'rejected');

-- The status that a run had when its business key was read: a run that has moved on since is read again.
ALTER TABLE executions ADD COLUMN key_read_as TEXT NOT NULL DEFAULT '';
CREATE INDEX executions_with_unread_key ON executions (workflow_id, started_at) WHERE key_read_as <> status;

-- Salted hashes, never the values. An empty one marks a run whose data could not be had.
CREATE TABLE run_keys (
    workflow_id BIGINT NOT NULL,
    hash TEXT NOT NULL,
    execution_id BIGINT NOT NULL,
    PRIMARY KEY (workflow_id, hash, execution_id)
) {clustered};
CREATE INDEX run_keys_of_run ON run_keys (execution_id, workflow_id, hash);

CREATE TABLE idempotent_nodes (
    workflow_id BIGINT NOT NULL REFERENCES workflows (id),
    node TEXT NOT NULL,
    node_type TEXT NOT NULL,
    action TEXT NOT NULL,
    reason TEXT NOT NULL,
    declared_by TEXT NOT NULL,
    declared_at BIGINT NOT NULL,
    PRIMARY KEY (workflow_id, node)
);
