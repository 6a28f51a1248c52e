-- Roles, and replays with an edit or from the start.

CREATE TABLE people (
    name TEXT PRIMARY KEY,
    role TEXT NOT NULL
);

ALTER TABLE cases ADD COLUMN assignee TEXT NOT NULL DEFAULT '';
ALTER TABLE cases ADD COLUMN due_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX cases_due ON cases (due_at) WHERE due_at > 0;

ALTER TABLE replays ADD COLUMN from_start INTEGER NOT NULL DEFAULT 0;
-- What a person typed. It is the only text that is not redacted, and is emptied when the replay ends.
ALTER TABLE replays ADD COLUMN edit TEXT NOT NULL DEFAULT '';
ALTER TABLE replays ADD COLUMN plan TEXT NOT NULL DEFAULT '';

-- Set for a temporary copy of a workflow: the attempt that its run follows, and how.
ALTER TABLE workflows ADD COLUMN copy_of_execution BIGINT NOT NULL DEFAULT 0;
ALTER TABLE workflows ADD COLUMN copy_mode TEXT NOT NULL DEFAULT '';

-- The journal of what Belay may have left in n8n for a replay: an edited draft, or a copy.
CREATE TABLE traces (
    id {key},
    workflow_id BIGINT NOT NULL REFERENCES workflows (id),
    case_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    token TEXT NOT NULL,
    written TEXT NOT NULL DEFAULT '',
    opened_at BIGINT NOT NULL,
    checked_at BIGINT NOT NULL DEFAULT 0
);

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

-- The policy's versions, and what the queue takes from it.

CREATE TABLE policies (
    number {given_key},
    saved_at BIGINT NOT NULL,
    saved_by TEXT NOT NULL,
    reason TEXT NOT NULL,
    -- Of the document, so that a reader that has parsed it need not fetch it again.
    digest TEXT NOT NULL,
    document TEXT NOT NULL
);

ALTER TABLE cases ADD COLUMN is_urgent INTEGER NOT NULL DEFAULT 0;

-- Open cases with a deadline sort by it, no longer by when they failed. The seconds stand above 28 bits of key.
UPDATE cases SET sort_key = sort_key + CAST(268435456 AS BIGINT) * CASE tier WHEN 'L1' THEN 300 WHEN 'L2' THEN 1800 ELSE 86400 END
    WHERE tier IN ('L1', 'L2', 'L3') AND state NOT IN ('resolved', 'discarded', 'rejected');

-- Automatic action.

-- The policy leaves alone what failed before the instance was added, or before this upgrade.
ALTER TABLE instances ADD COLUMN policy_since BIGINT NOT NULL DEFAULT 0;
UPDATE instances SET policy_since = {now};
-- The lease's epoch, if its holder is a standing engine.
ALTER TABLE instances ADD COLUMN standing_epoch BIGINT NOT NULL DEFAULT -1;

-- The cause that a case had when a standing engine last looked at it.
ALTER TABLE cases ADD COLUMN seen_cause_id BIGINT NOT NULL DEFAULT 0;
CREATE INDEX cases_unseen ON cases (instance_id, failed_at) WHERE seen_cause_id <> cause_id;

-- A retry can stay overdue for long, and is found through its schedule.
DROP INDEX cases_due;
CREATE INDEX cases_due ON cases (due_at) WHERE due_at > 0 AND state NOT IN ('retry_scheduled', 'deferred');
CREATE INDEX batch_items_of_case ON batch_items (case_id);

-- What the policy has decided and used for a case. No foreign key: a case goes when it joins its parent's.
CREATE TABLE schedules (
    case_id {given_key},
    instance_id BIGINT NOT NULL,
    workflow_id BIGINT NOT NULL,
    node TEXT NOT NULL,
    service TEXT NOT NULL,
    phase TEXT NOT NULL,
    step TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    sentence TEXT NOT NULL,
    class TEXT NOT NULL,
    tier TEXT NOT NULL,
    policy_number BIGINT NOT NULL,
    attempts INTEGER NOT NULL,
    fallback INTEGER NOT NULL,
    is_early INTEGER NOT NULL,
    replay_id BIGINT NOT NULL,
    sent_at BIGINT NOT NULL,
    is_probe INTEGER NOT NULL,
    retries_used TEXT NOT NULL,
    fallbacks_used INTEGER NOT NULL,
    was_rerun INTEGER NOT NULL,
    replays_run INTEGER NOT NULL,
    unsent INTEGER NOT NULL,
    has_edited INTEGER NOT NULL,
    skips_instruction INTEGER NOT NULL,
    held_since BIGINT NOT NULL,
    held_ms BIGINT NOT NULL
);
CREATE INDEX schedules_in_turn ON schedules (instance_id, phase, service, due_at);
CREATE INDEX schedules_of_node ON schedules (workflow_id, node, phase, due_at);

CREATE TABLE breakers (
    workflow_id BIGINT NOT NULL REFERENCES workflows (id),
    node TEXT NOT NULL,
    mode TEXT NOT NULL,
    is_tripped INTEGER NOT NULL,
    since BIGINT NOT NULL,
    failures INTEGER NOT NULL,
    fallback_failures INTEGER NOT NULL,
    last_failure BIGINT NOT NULL,
    next_probe_at BIGINT NOT NULL,
    has_probed_early INTEGER NOT NULL,
    PRIMARY KEY (workflow_id, node)
);
CREATE INDEX breakers_in_play ON breakers (workflow_id) WHERE is_tripped = 1 OR mode <> 'auto';

-- When the rate limit, and a wait that the provider asked for, next let a retry go to a service.
CREATE TABLE services (
    name TEXT PRIMARY KEY,
    next_at BIGINT NOT NULL,
    quiet_until BIGINT NOT NULL
);

-- What the readiness rules need of each workflow's content: redacted JSON.

CREATE TABLE surveys (
    workflow_id BIGINT PRIMARY KEY REFERENCES workflows (id) ON DELETE CASCADE,
    -- Of the content and of the rules that read it.
    digest TEXT NOT NULL,
    survey TEXT NOT NULL
);

-- For a change that applies the policy to a workflow, or takes that back: the values before and after.
ALTER TABLE workflow_changes ADD COLUMN adjustments TEXT NOT NULL DEFAULT '';
