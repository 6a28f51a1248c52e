-- Automatic action.

CREATE TABLE breakers (
    id {key}
);
