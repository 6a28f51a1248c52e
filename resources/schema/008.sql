-- Readiness.

CREATE TABLE findings (
    id {key}
);
