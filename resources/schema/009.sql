-- Fixes applied to n8n.

CREATE TABLE applied_fixes (
    id {key}
);
