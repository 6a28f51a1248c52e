-- What grants cannot say: which values a role may write, in whose name, and that it is logged. See rights.sql.

-- Holds where a login role has come by more grants than its role gives, by hand or through another role.
CREATE FUNCTION {schema}.belay_team_may() RETURNS trigger {trusted} AS $$
BEGIN
    -- An older snapshot would show a role, a tier or a number of approvers that is no longer so.
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        RAISE insufficient_privilege USING MESSAGE = 'Belay''s tables are written at the level READ COMMITTED.';
    END IF;
    PERFORM pg_advisory_xact_lock({lock});
    IF NOT EXISTS (SELECT FROM {schema}.belay_team_rights({schema}.belay_team_role())
                   WHERE tab = TG_TABLE_NAME AND privilege = TG_OP) THEN
        RAISE insufficient_privilege USING MESSAGE = format('The role of %s gives no right to %s %s.',
            session_user, TG_OP, TG_TABLE_NAME);
    END IF;
    RETURN NULL;
END $$;

-- Whether a time was read from the database's clock in this transaction, give or take a second.
CREATE FUNCTION {schema}.belay_team_is_now(ms bigint) RETURNS boolean {trusted} AS $$
BEGIN
    RETURN ms BETWEEN EXTRACT(EPOCH FROM transaction_timestamp()) * 1000 - 1000
                  AND EXTRACT(EPOCH FROM clock_timestamp()) * 1000 + 1000;
END $$;

-- By its workflows: a closed case does not follow their tier.
CREATE FUNCTION {schema}.belay_team_belongs_in_l1(case_key bigint) RETURNS boolean {trusted} AS $$
BEGIN
    RETURN EXISTS (SELECT FROM {schema}.workflows WHERE tier = 'L1' AND id IN (
        SELECT workflow_id FROM {schema}.cases WHERE id = case_key
        UNION ALL SELECT workflow_id FROM {schema}.executions WHERE case_id = case_key AND case_id > 0));
END $$;

-- Why an entry may not join the log. The hash is that of `store::hashOf`.
CREATE FUNCTION {schema}.belay_team_why_not_logged(entry {schema}.audit, held text) RETURNS text {trusted} AS $$
DECLARE
    head {schema}.audit := (SELECT a FROM {schema}.audit a ORDER BY seq DESC LIMIT 1);
    hashed bytea := '';
    field text;
BEGIN
    FOREACH field IN ARRAY ARRAY[entry.previous_hash, entry.at::text, entry.actor, entry.action, entry.case_name,
                                 entry.value_before, entry.value_after, entry.reason] LOOP
        hashed := hashed || convert_to(octet_length(convert_to(field, 'UTF8'))::text || ':' || field, 'UTF8');
    END LOOP;
    RETURN CASE
        WHEN entry.actor <> CASE WHEN entry.actor = '(belay)' AND held = 'watcher' THEN '(belay)'
                                 ELSE NULLIF(session_user::text, '(belay)') END IS NOT FALSE
            THEN 'An entry of the log bears the name of the login role that writes it.'
        WHEN entry.seq <> COALESCE(head.seq, 0) + 1 OR entry.previous_hash <> COALESCE(head.hash, repeat('0', 64))
                OR entry.hash <> encode(sha256(hashed), 'hex')
            THEN 'An entry of the log must continue its chain.'
        WHEN NOT {schema}.belay_team_is_now(entry.at)
                OR entry.at < LEAST(head.at, EXTRACT(EPOCH FROM clock_timestamp()) * 1000 - 60000)
            THEN 'An entry of the log bears the time at which it is written.'
        WHEN entry.actor = '(belay)' THEN NULL
        WHEN (held IN ('viewer', 'watcher') AND entry.action NOT IN ('refused', 'note', 'audit_export', 'backup'))
                OR (held = 'operator' AND entry.action IN ('approve', 'gate_rejected', 'policy_resumed'))
                OR (held <> 'admin' AND entry.action IN ('role_set', 'person_remove', 'policy_saved', 'team_init'))
            THEN format('The role %s cannot have done that.', held)
    END;
END $$;

CREATE FUNCTION {schema}.belay_team_why_not_replayed(old {schema}.replays, new {schema}.replays, held text) RETURNS text
{trusted} AS $$
DECLARE
    who text := session_user;
BEGIN
    IF old.status = 'awaiting_approval' AND new.status <> old.status AND new.has_ended = 0 THEN
        IF held NOT IN ('approver', 'admin') OR new.status <> 'queued' OR new.approved_by <> who THEN
            RETURN 'Only an approver approves, and in their own name.';
        ELSIF old.requested_by = who
                AND (SELECT COUNT(*) FROM {schema}.people WHERE role IN ('approver', 'admin')) > 1 THEN
            RETURN 'You asked for this replay, so another approver must approve it.';
        END IF;
    ELSIF (new.approved_by, new.approved_digest) <> (COALESCE(old.approved_by, ''), COALESCE(old.approved_digest, ''))
    THEN
        RETURN 'Only an approver approves, and only what waits for approval.';
    END IF;
    RETURN CASE
        WHEN (new.edit <> old.edit AND (new.edit <> '' OR old.has_ended = 0)) OR (old.id IS NOT NULL AND
                (new.case_id, new.workflow, new.from_start, new.workflow_version, new.plan, new.accepts_risk,
                 new.shown_risks, new.requested_by) <>
                (old.case_id, old.workflow, old.from_start, old.workflow_version, old.plan, old.accepts_risk,
                 old.shown_risks, old.requested_by))
            THEN 'A plan cannot be changed.'
        WHEN held = 'watcher' OR (old.has_ended = 1 AND to_jsonb(new) - 'edit' = to_jsonb(old) - 'edit') THEN NULL
        WHEN NOT {schema}.belay_team_is_now(new.changed_at)
                OR (new.epoch, new.highest_known) <> (COALESCE(old.epoch, 0), COALESCE(old.highest_known, 0))
                OR (new.has_ended <> 0) <> (new.status NOT IN ('awaiting_approval', 'queued'))
                OR (COALESCE(old.status, 'new'), new.status) NOT IN (('new', 'awaiting_approval'), ('new', 'queued'),
                    ('awaiting_approval', 'queued'), ('awaiting_approval', 'held_back'), ('queued', 'held_back'),
                    ('unknown', 'not_sent'), ('unknown', 'abandoned'))
            THEN 'No command takes a replay that way.'
        WHEN old.id IS NOT NULL THEN NULL
        WHEN new.requested_by <> who OR NOT {schema}.belay_team_is_now(new.requested_at)
            THEN 'A replay is asked for in one''s own name, and at this time.'
        WHEN new.workflow NOT IN ('original', 'current') OR NOT EXISTS (SELECT FROM {schema}.executions
                WHERE case_id = new.case_id AND case_id > 0 AND id = new.execution_id)
            THEN 'A replay follows a run of its own case.'
        WHEN new.status = 'queued' AND ({schema}.belay_team_belongs_in_l1(new.case_id)
                OR (SELECT tier FROM {schema}.cases WHERE id = new.case_id) = 'L1')
            THEN 'A replay in L1 waits for approval.'
    END;
END $$;

CREATE FUNCTION {schema}.belay_team_guard() RETURNS trigger {trusted} AS $$
DECLARE
    who text := session_user;
    held text := {schema}.belay_team_role();
    is_person boolean := held <> 'watcher';
    approves boolean := held IN ('approver', 'admin');
    tiers text[] := ARRAY['L1', 'L2', 'L3', 'unassigned', 'L4'];
    why text;
BEGIN
    IF is_person AND TG_OP = 'UPDATE' AND EXISTS (
        WITH given AS MATERIALIZED (
            SELECT columns FROM {schema}.belay_team_rights(held) WHERE tab = TG_TABLE_NAME AND privilege = 'UPDATE')
        SELECT FROM jsonb_each(to_jsonb(NEW)) changed WHERE changed.value <> to_jsonb(OLD) -> changed.key
        AND NOT EXISTS (SELECT FROM given WHERE columns = '{}' OR changed.key = ANY (columns))) THEN
        RAISE insufficient_privilege USING MESSAGE = format('The role %s gives no right to that column.', held);
    END IF;
    CASE TG_TABLE_NAME
    WHEN 'audit' THEN
        why := {schema}.belay_team_why_not_logged(NEW, held);
    WHEN 'replays' THEN
        why := {schema}.belay_team_why_not_replayed(OLD, NEW, held);
    WHEN 'gates' THEN
        why := CASE
            WHEN new.status = 'queued' AND old.status IS DISTINCT FROM 'queued' THEN CASE
                WHEN NOT approves OR new.decided_by <> who OR old.status <> 'waiting' OR new.has_ended <> 0
                        OR NOT {schema}.belay_team_is_now(new.changed_at)
                    THEN 'Only an approver answers a gate, in their own name, and only one that waits.' END
            WHEN (new.approves, new.decided_by) <> (COALESCE(old.approves, 0), COALESCE(old.decided_by, ''))
                THEN 'Only an approver answers a gate, and an answer cannot be changed.'
            WHEN is_person AND (new.status <> 'waiting' OR new.has_ended <> 0
                    OR (old.status <> 'unknown' AND (old.status, old.approves) <> ('queued', 1)))
                THEN 'No command takes a gate that way.'
        END;
    WHEN 'cases' THEN
        why := CASE
            WHEN old.tier = 'L1' AND new.tier <> 'L1' THEN 'A case in L1 stays there.'
            WHEN NOT is_person THEN NULL
            WHEN COALESCE(array_position(tiers, new.tier), 6) > GREATEST(array_position(tiers, old.tier),
                    (SELECT array_position(tiers, tier) FROM {schema}.workflows WHERE id = new.workflow_id))
                THEN 'A case is never in a lower tier than its workflow.'
            WHEN new.owner NOT IN (old.owner, who, '') THEN 'A case is taken over in one''s own name.'
            WHEN new.state NOT IN (old.state, 'pending_manual', 'taken_over', 'snoozed', 'awaiting_approval',
                                   'replaying', 'resolved', 'discarded', 'rejected')
                    -- The top bits of `domain::sortKeyOf`, by which the queue finds a case.
                    OR new.sort_key >> 60 <> CASE WHEN new.state IN ('resolved', 'discarded', 'rejected') THEN 5
                                                  ELSE array_position(tiers, new.tier) - 1 END
                THEN 'No command takes a case that way.'
        END;
    WHEN 'workflows' THEN
        why := CASE
            WHEN (new.tier, new.tier_since, new.tier_set_by) = (COALESCE(old.tier, 'unassigned'),
                    COALESCE(old.tier_since, 0), COALESCE(old.tier_set_by, '')) THEN NULL
            WHEN new.tier <> ALL (tiers) OR NOT {schema}.belay_team_is_now(new.tier_since)
                    OR new.tier_set_by <> CASE WHEN is_person THEN who ELSE '(belay)' END
                THEN 'A tier is set in one''s own name, and at this time.'
            WHEN held <> 'admin' AND old.tier NOT IN ('unassigned', new.tier)
                    AND (new.tier = 'unassigned' OR new.tier > old.tier)
                THEN 'Only an admin lowers a tier.'
        END;
    WHEN 'settings' THEN
        why := CASE
            WHEN new.name = 'paused_by' AND COALESCE(old.name, new.name) = new.name THEN CASE
                WHEN new.value = '' AND NOT approves THEN 'Only an approver resumes the policy.'
                WHEN new.value NOT IN ('', who) AND is_person THEN 'The policy is paused in one''s own name.' END
            WHEN held <> 'admin' THEN 'Only an admin changes that setting.'
        END;
    WHEN 'instances' THEN
        why := CASE
            WHEN NOT is_person THEN CASE
                WHEN (new.name, new.url, new.key_reference, new.headers_reference, new.ca_certificates, new.is_removed)
                        IS DISTINCT FROM
                     (old.name, old.url, old.key_reference, old.headers_reference, old.ca_certificates, old.is_removed)
                    THEN 'Only an admin changes an instance.' END
            WHEN (new.lease_holder, new.lease_until, new.lease_epoch) IS DISTINCT FROM
                    (old.lease_holder, old.lease_until, old.lease_epoch)
                    AND (new.lease_holder <> '' OR new.lease_until <> 0 OR new.lease_epoch <= old.lease_epoch)
                THEN 'Only a watcher holds a lease.'
        END;
    WHEN 'people' THEN
        why := CASE
            WHEN new.role NOT IN ('viewer', 'watcher', 'operator', 'approver', 'admin') THEN 'There is no such role.'
            WHEN new.role = 'watcher' AND new.name = who THEN 'A watcher needs a login role of its own.'
        END;
    WHEN 'batches' THEN
        why := CASE
            WHEN new.run_by NOT IN (COALESCE(old.run_by, who), who)
                    OR new.requested_by <> COALESCE(old.requested_by, who)
                THEN 'A bulk replay runs in the name of whoever starts or resumes it.'
            WHEN new.edit NOT IN (old.edit, '') THEN 'A plan cannot be changed.'
        END;
    WHEN 'long_runs' THEN
        why := CASE WHEN is_person AND (old.is_stuck = 0 OR new.stop <> 'queued' OR new.stopped_by <> who)
            THEN 'Only a stuck run is stopped, and in one''s own name.' END;
    WHEN 'watchdogs' THEN
        why := CASE WHEN held <> 'admin' AND NOT string_to_array(new.turned_off, E'\n') <@ string_to_array(
                COALESCE((SELECT turned_off FROM {schema}.watchdogs WHERE workflow_id = new.workflow_id), ''), E'\n')
            THEN 'Only an admin turns a watchdog off.' END;
    WHEN 'alerts' THEN
        why := CASE WHEN held IN ('operator', 'approver') AND new.kind <> 'report'
            THEN 'Only a watcher raises alerts.' END;
    WHEN 'deliveries' THEN
        why := CASE WHEN held IN ('operator', 'approver') AND old.lane <> 'desktop'
            THEN 'Only a watcher delivers alerts.' END;
    ELSE
        why := CASE WHEN is_person AND to_jsonb(NEW) ->> TG_ARGV[0] <> who THEN 'That is done in one''s own name.' END;
    END CASE;
    IF why IS NOT NULL THEN
        RAISE insufficient_privilege USING MESSAGE = why;
    END IF;
    RETURN NEW;
END $$;

-- As `domain::RunId` writes it.
CREATE FUNCTION {schema}.belay_team_case_name(case_key bigint) RETURNS text {trusted} AS $$
DECLARE
    lost_runs_step CONSTANT bigint := 1000000000000;
BEGIN
    RETURN (SELECT i.name || '/' || CASE
            WHEN c.execution_id < 0 THEN format('w%s', -c.execution_id)
            WHEN c.execution_id < lost_runs_step THEN c.execution_id::text
            ELSE format('%s~%s', c.execution_id % lost_runs_step, c.execution_id / lost_runs_step) END
        FROM {schema}.cases c JOIN {schema}.instances i ON i.id = c.instance_id WHERE c.id = case_key);
END $$;

-- At the commit. Writers take turns, so the log ends in this person's entry if they have made one.
CREATE FUNCTION {schema}.belay_team_logged() RETURNS trigger {trusted} AS $$
DECLARE
    who text := session_user;
    changed jsonb := COALESCE(to_jsonb(NEW), to_jsonb(OLD));
    is_logged boolean := (SELECT actor = who AND {schema}.belay_team_is_now(at)
                          FROM {schema}.audit ORDER BY seq DESC LIMIT 1);
    case_key bigint;
    -- What the case's own entries must show, as their action or as the value after it.
    wanted text[];
BEGIN
    IF to_jsonb(NEW) = to_jsonb(OLD) THEN
        RETURN NULL;
    END IF;
    CASE TG_TABLE_NAME
    WHEN 'cases' THEN
        case_key := new.id;
        wanted := ARRAY[NULLIF(new.state, old.state), NULLIF(new.tier, old.tier)];
        IF new.state <> old.state AND old.state IN ('resolved', 'discarded', 'rejected')
                AND {schema}.belay_team_belongs_in_l1(new.id)
                AND (SELECT tier FROM {schema}.cases WHERE id = new.id) <> 'L1' THEN
            RAISE insufficient_privilege USING MESSAGE = 'A case that is reopened takes its workflow''s tier.';
        END IF;
    WHEN 'replays' THEN
        case_key := new.case_id;
        wanted := ARRAY[CASE WHEN new.status = 'awaiting_approval' THEN 'request_approval'
                             WHEN new.status = 'queued' AND old.id IS NULL THEN 'replay'
                             WHEN new.status = 'queued' THEN 'approve' END];
    WHEN 'gates' THEN
        case_key := (SELECT case_id FROM {schema}.executions
                     WHERE (instance_id, id) = (new.instance_id, new.execution_id));
        wanted := ARRAY[CASE WHEN new.status <> 'queued' THEN NULL
                             WHEN new.approves <> 0 THEN 'approve' ELSE 'gate_rejected' END];
    WHEN 'batches', 'batch_causes', 'batch_items' THEN
        IF EXISTS (SELECT FROM {schema}.batches WHERE id = COALESCE(changed ->> 'batch_id', changed ->> 'id')::bigint
                   AND status = 'running' AND run_by <> who) THEN
            RAISE insufficient_privilege USING MESSAGE = 'That bulk replay runs in the name of someone else.';
        END IF;
    ELSE
    END CASE;
    IF is_logged IS NOT TRUE OR EXISTS (
        SELECT FROM unnest(wanted) word WHERE word IS NOT NULL AND NOT EXISTS (
            SELECT FROM {schema}.audit WHERE case_name = (SELECT {schema}.belay_team_case_name(case_key))
            AND (actor = who AND word IN (action, value_after) AND {schema}.belay_team_is_now(at)) IS TRUE)) THEN
        RAISE insufficient_privilege USING MESSAGE = 'A change is logged in the transaction that makes it.';
    END IF;
    RETURN NULL;
END $$;

DO $$
DECLARE
    by_person text := 'WHEN ({schema}.belay_team_role() NOT IN (''owner'', ''watcher''))';
    tab text;
    signed_in text;
    routine regprocedure;
    grantee text;
BEGIN
    FOREACH tab IN ARRAY {tables} LOOP
        EXECUTE format('CREATE TRIGGER belay_may BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON {schema}.%I '
            'FOR EACH STATEMENT %s EXECUTE FUNCTION {schema}.belay_team_may()', tab, by_person);
    END LOOP;
    FOREACH tab IN ARRAY string_to_array('audit replays gates cases workflows settings instances batches', ' ') LOOP
        EXECUTE format('CREATE TRIGGER belay_guard BEFORE INSERT OR UPDATE ON {schema}.%I FOR EACH ROW '
            'WHEN ({schema}.belay_team_role() <> ''owner'') EXECUTE FUNCTION {schema}.belay_team_guard()', tab);
    END LOOP;
    -- With the column that names who wrote the row.
    FOR tab, signed_in IN VALUES ('people', ''), ('long_runs', ''), ('watchdogs', ''), ('alerts', ''),
            ('deliveries', ''), ('executions', ''), ('schedules', ''), ('channels', ''), ('silences', 'set_by'),
            ('policies', 'saved_by'), ('idempotent_nodes', 'declared_by'), ('drills', 'requested_by'),
            ('wanted_cases', 'requested_by') LOOP
        EXECUTE format('CREATE TRIGGER belay_guard BEFORE INSERT OR UPDATE ON {schema}.%I FOR EACH ROW %s '
            'EXECUTE FUNCTION {schema}.belay_team_guard(%L)', tab, by_person, signed_in);
    END LOOP;
    FOREACH tab IN ARRAY string_to_array('cases replays gates batches batch_causes batch_items workflows settings '
            'instances people policies idempotent_nodes long_runs watchdogs guards silences wanted_cases', ' ') LOOP
        EXECUTE format('CREATE CONSTRAINT TRIGGER belay_logged AFTER %s UPDATE OR DELETE ON {schema}.%I '
            'INITIALLY DEFERRED FOR EACH ROW %s EXECUTE FUNCTION {schema}.belay_team_logged()',
            CASE WHEN tab <> 'workflows' THEN 'INSERT OR' END, tab, by_person);
    END LOOP;
    -- They act as the owner, so nobody else may call them, or put them on a table of their own.
    FOR routine IN {routines} LOOP
        EXECUTE format('ALTER FUNCTION %s OWNER TO %s', routine,
            (SELECT relowner::regrole FROM pg_class WHERE oid = '{schema}.belay_schema'::regclass));
        FOR grantee IN SELECT 'PUBLIC' UNION SELECT given.grantee::regrole::text FROM pg_proc, aclexplode(proacl) given
                WHERE oid = routine AND given.grantee NOT IN (0, proowner) LOOP
            EXECUTE format('REVOKE ALL ON FUNCTION %s FROM %s CASCADE', routine, grantee);
        END LOOP;
    END LOOP;
    GRANT EXECUTE ON FUNCTION {schema}.belay_team_role(), {schema}.belay_team_flaws() TO PUBLIC;
    PERFORM {schema}.belay_team_grant(name) FROM {schema}.people;
END $$;
