-- The policy's versions, and what the queue takes from it.

CREATE TABLE policies (
    number {given_key},
    saved_at BIGINT NOT NULL,
    saved_by TEXT NOT NULL,
    reason TEXT NOT NULL,
    -- Of the document, so that a reader that has parsed it need not fetch it again.
    digest TEXT NOT NULL,
    document TEXT NOT NULL
);

ALTER TABLE cases ADD COLUMN is_urgent INTEGER NOT NULL DEFAULT 0;

-- Open cases with a deadline sort by it, no longer by when they failed. The seconds stand above 28 bits of key.
UPDATE cases SET sort_key = sort_key + CAST(268435456 AS BIGINT) * CASE tier WHEN 'L1' THEN 300 WHEN 'L2' THEN 1800 ELSE 86400 END
    WHERE tier IN ('L1', 'L2', 'L3') AND state NOT IN ('resolved', 'discarded', 'rejected');
