-- For a change that applies the policy to a workflow, or takes that back: the values before and after.
ALTER TABLE workflow_changes ADD COLUMN adjustments TEXT NOT NULL DEFAULT '';
