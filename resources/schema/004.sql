-- Runs that were stopped by hand, for which a person has asked a watcher to open a case.
CREATE TABLE wanted_cases (
    instance_id BIGINT NOT NULL,
    execution_id BIGINT NOT NULL,
    requested_by TEXT NOT NULL,
    PRIMARY KEY (instance_id, execution_id)
) {clustered};
