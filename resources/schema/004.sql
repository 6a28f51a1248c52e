-- Approval gates.

CREATE TABLE gates (
    id {key},
    case_id BIGINT NOT NULL REFERENCES cases (id)
);
