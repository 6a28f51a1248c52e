-- Each time that n8n's database was found reset, and the audit entry that says so.
CREATE TABLE resets (
    instance_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    audit_seq BIGINT NOT NULL,
    PRIMARY KEY (instance_id, number)
);
