-- The policy's versions.

CREATE TABLE policies (
    number {given_key}
);
