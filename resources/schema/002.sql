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
