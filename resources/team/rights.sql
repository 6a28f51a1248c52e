-- What each role may write on a team's PostgreSQL, and the grants that follow from the table `people`.
-- Both files of this folder are run again by each migration. A statement ends in a semicolon and an empty line.
-- Functions name the schema of each table, and see no other: a session's own tables cannot stand in for them.

-- By the login role, whatever SET ROLE has made of it.
CREATE FUNCTION {schema}.belay_team_role() RETURNS text {trusted} STABLE AS $$
BEGIN
    IF pg_has_role(session_user, current_user, 'MEMBER') THEN
        RETURN 'owner';
    END IF;
    RETURN COALESCE((SELECT role FROM {schema}.people WHERE name = session_user::text), 'viewer');
END $$;

-- Everyone reads every table. People write only what is listed; a watcher writes all but what is listed.
-- No columns stand for all of them.
CREATE FUNCTION {schema}.belay_team_rights(held text) RETURNS TABLE (tab text, privilege text, columns text[])
{trusted} IMMUTABLE AS $$
BEGIN
    RETURN QUERY
    WITH listed (least_role, tabs, privileges, cols) AS (VALUES
        ('viewer', 'audit', 'INSERT', ''),
        ('watcher', 'channels', 'UPDATE', 'delivered_at failed_at error failures'),
        ('watcher', 'batches drills workflow_changes log_tables guards', 'UPDATE', ''),
        ('operator', 'cases', 'UPDATE',
            'state tier sort_key owner claim_until due_at version assignee responded_at closed_at'),
        ('operator', 'replays', 'INSERT', 'case_id execution_id workflow from_start edit workflow_version plan '
            'accepts_risk shown_risks reason requested_by requested_at status changed_at'),
        ('operator', 'replays', 'UPDATE',
            'status has_ended changed_at approved_by approved_digest epoch highest_known outcome edit'),
        ('operator', 'gates', 'UPDATE', 'status has_ended changed_at approves decided_by outcome'),
        ('operator', 'batches', 'UPDATE', 'edit run_by pace status changed_at next_at'),
        ('operator', 'batch_causes', 'UPDATE', 'recent unsent workflow_version why_stopped seen_at phase'),
        ('operator', 'batch_items', 'UPDATE', 'case_version status replay_id outcome place'),
        ('operator', 'workflows', 'INSERT', 'instance_id n8n_id'),
        ('operator', 'workflows', 'UPDATE',
            'tier tier_since tier_set_by owner key_node key_pointer key_salt reads_successes'),
        ('operator', 'executions', 'UPDATE', 'key_read_as'),
        ('operator', 'long_runs', 'UPDATE', 'stop stopped_by outcome'),
        ('operator', 'schedules', 'UPDATE', 'phase'),
        ('operator', 'flags', 'UPDATE', 'is_lowered'),
        ('operator', 'deliveries', 'UPDATE', 'status due_at tries changed_at error receipt'),
        ('operator', 'channels', 'UPDATE', 'delivered_at failed_at error failures'),
        ('operator', 'batches batch_causes batch_items wanted_cases stale_hours alerts deliveries', 'INSERT', ''),
        ('operator', 'settings watchdogs alert_notes', 'INSERT UPDATE', ''),
        ('operator', 'breakers guards item_flows silences alert_members', 'INSERT DELETE', ''),
        ('operator', 'run_keys guarded_runs', 'DELETE', ''),
        ('admin', 'workflows', 'UPDATE', 'name named_by_execution'),
        ('admin', 'policies drills workflow_changes', 'INSERT', ''),
        ('admin', 'instances', 'INSERT UPDATE', ''),
        ('admin', 'people channels', 'INSERT UPDATE DELETE', ''),
        ('admin', 'idempotent_nodes gate_keys handles prices price_providers cost_limits health_rules log_tables',
            'INSERT DELETE', '')),
    ranks (names) AS (VALUES (ARRAY['viewer', 'operator', 'approver', 'admin']))
    SELECT t, p, string_to_array(cols, ' ')
    FROM listed, ranks, unnest(string_to_array(tabs, ' ')) t, unnest(string_to_array(privileges, ' ')) p
    WHERE least_role IN (held, 'viewer') OR array_position(names, least_role) <= array_position(names, held)
    UNION ALL
    SELECT t, p, '{}' FROM unnest({tables}) t, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) p
    WHERE p = 'SELECT' OR (held = 'watcher' AND t <> ALL (string_to_array(
        'belay_schema audit people policies idempotent_nodes handles prices price_providers cost_limits health_rules '
        'silences channels batches drills workflow_changes log_tables guards', ' ')));
END $$;

-- Gives a login role what `people` says of it, and nothing else. Rights are given to login roles directly, so no
-- other database of the server shares them.
CREATE FUNCTION {schema}.belay_team_grant(person text) RETURNS void {trusted} AS $$
DECLARE
    login pg_roles := (SELECT r FROM pg_roles r WHERE rolname::text = person);
    held text := (SELECT role FROM {schema}.people WHERE name = person);
    home oid := (SELECT relnamespace FROM pg_class WHERE oid = '{schema}.people'::regclass);
    given record;
BEGIN
    IF login.oid IS NULL OR pg_has_role(login.oid, current_user, 'MEMBER') THEN
        RETURN;
    END IF;
    EXECUTE format('REVOKE ALL ON %s FROM %I CASCADE',
        (SELECT string_agg('{schema}.' || t, ', ') FROM unnest({tables}) t), person);
    IF held IS NULL OR NOT login.rolcanlogin THEN
        RETURN;
    END IF;
    IF NOT has_database_privilege(login.oid, current_database(), 'CONNECT') THEN
        EXECUTE format('GRANT CONNECT ON DATABASE %I TO %I', current_database(), person);
    END IF;
    IF NOT has_schema_privilege(login.oid, home, 'USAGE') THEN
        EXECUTE format('GRANT USAGE ON SCHEMA {schema} TO %I', person);
    END IF;
    FOR given IN SELECT * FROM {schema}.belay_team_rights(held) LOOP
        EXECUTE format('GRANT %s %s ON {schema}.%I TO %I', given.privilege,
            '(' || NULLIF(array_to_string(given.columns, ', '), '') || ')', given.tab, person);
    END LOOP;
END $$;

CREATE FUNCTION {schema}.belay_team_follow_people() RETURNS trigger {trusted} AS $$
BEGIN
    PERFORM {schema}.belay_team_grant(name) FROM (SELECT OLD.name UNION SELECT NEW.name) changed;
    RETURN NULL;
END $$;

CREATE TRIGGER belay_follow_people AFTER INSERT OR UPDATE OR DELETE ON {schema}.people
FOR EACH ROW EXECUTE FUNCTION {schema}.belay_team_follow_people();

-- A sentence for each way in which the rights are not as above, or in which a person can get round them.
CREATE FUNCTION {schema}.belay_team_flaws() RETURNS SETOF text {trusted} STABLE AS $$
DECLARE
    home oid := (SELECT relnamespace FROM pg_class WHERE oid = '{schema}.people'::regclass);
    person record;
BEGIN
    RETURN QUERY
    SELECT format('The checks on the table %s are turned off. Run `belay-cli team init` as the owner.', t)
    FROM unnest({tables}) t, LATERAL (SELECT bool_and(tgenabled = 'O') AS are_on FROM pg_trigger
        WHERE tgrelid = ('{schema}.' || t)::regclass AND tgname IN ('belay_may', 'belay_guard', 'belay_logged')) checks
    WHERE are_on IS NOT TRUE;
    FOR person IN SELECT p.name, p.role, r.oid, r.rolcreaterole FROM {schema}.people p
            LEFT JOIN pg_roles r ON r.rolname::text = p.name AND r.rolcanlogin ORDER BY p.name LOOP
        IF person.oid IS NULL THEN
            RETURN NEXT format('%s is registered, but is no login role.', person.name);
        ELSIF pg_has_role(person.oid, current_user, 'MEMBER') THEN
            IF person.role <> 'admin' THEN
                RETURN NEXT format('%s owns the database or is a superuser, so it refuses them nothing.', person.name);
            END IF;
        ELSIF person.rolcreaterole OR has_database_privilege(person.oid, current_database(), 'CREATE')
                OR has_schema_privilege(person.oid, home, 'CREATE') THEN
            RETURN NEXT format('%s may create roles, schemas or tables, and so get round their rights.', person.name);
        ELSIF EXISTS (
            WITH given AS MATERIALIZED (SELECT * FROM {schema}.belay_team_rights(person.role))
            SELECT FROM unnest({tables}) t
            JOIN pg_attribute a ON a.attrelid = ('{schema}.' || t)::regclass AND a.attnum > 0 AND NOT a.attisdropped,
                unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'TRUNCATE', 'TRIGGER']) p
            WHERE CASE WHEN p IN ('INSERT', 'UPDATE') THEN has_column_privilege(person.oid, a.attrelid, a.attnum, p)
                       ELSE has_table_privilege(person.oid, a.attrelid, p) END
                <> EXISTS (SELECT FROM given g WHERE g.tab = t AND g.privilege = p
                           AND (g.columns = '{}' OR a.attname::text = ANY (g.columns)))) THEN
            RETURN NEXT format('The grants of %s are not those of the role %s. Run `belay-cli team init` as the owner.',
                person.name, person.role);
        END IF;
    END LOOP;
END $$;

DO $$
DECLARE
    owner regrole := (SELECT relowner FROM pg_class WHERE oid = '{schema}.belay_schema'::regclass);
    tabs regclass[] := ARRAY(SELECT '{schema}.' || t FROM unnest({tables}) t);
    tab regclass;
    grantee text;
BEGIN
    -- A superuser may have run the migration.
    FOREACH tab IN ARRAY tabs LOOP
        EXECUTE format('ALTER TABLE %s OWNER TO %s', tab, owner);
    END LOOP;
    -- Grants by hand stay only with a role that just reads.
    FOR grantee IN
        SELECT DISTINCT CASE WHEN given.grantee = 0 THEN 'PUBLIC' ELSE given.grantee::regrole::text END
        FROM (SELECT relacl FROM pg_class WHERE oid = ANY (tabs)
              UNION ALL SELECT attacl FROM pg_attribute WHERE attrelid = ANY (tabs)) lists, aclexplode(relacl) given
        WHERE given.grantee <> owner AND given.privilege_type <> 'SELECT'
    LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %s CASCADE', array_to_string(tabs, ', '), grantee);
    END LOOP;
    REVOKE CREATE ON SCHEMA {schema} FROM PUBLIC;
END $$;
