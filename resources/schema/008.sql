-- What the readiness rules need of each workflow's content: redacted JSON.

CREATE TABLE surveys (
    workflow_id BIGINT PRIMARY KEY REFERENCES workflows (id) ON DELETE CASCADE,
    -- Of the content and of the rules that read it.
    digest TEXT NOT NULL,
    survey TEXT NOT NULL
);
