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
