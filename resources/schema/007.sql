-- What lets a search skip blocks of cases and of audit entries: see `store/sieves.h`. Empty bits are yet to be made.
CREATE TABLE case_sieves (
    block {given_key},
    bits {blob} NOT NULL
) {wide_rows};
CREATE INDEX case_sieves_missing ON case_sieves (block) WHERE length(bits) = 0;
INSERT INTO case_sieves SELECT DISTINCT case_id / 32, CAST('' AS {blob}) FROM case_text;

CREATE TABLE audit_sieves (
    block {given_key},
    earliest_at BIGINT NOT NULL,
    latest_at BIGINT NOT NULL,
    bits {blob} NOT NULL
) {wide_rows};

CREATE INDEX cases_assigned ON cases (assignee) WHERE assignee <> '';
