-- What is known of a workflow.

ALTER TABLE workflows ADD COLUMN owner TEXT NOT NULL DEFAULT '';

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
