-- content is the title, form and files, on the steps that changed them. Erasing a step drops its
-- data and salt, and keeps its seal.
ALTER TABLE journal ADD content json, ADD salt bytea, ADD seal json;

-- The ids of the installation's audit keys, never the keys. The newest is the one to seal with.
CREATE TABLE audit_keys (
    number      integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key_id      text NOT NULL,
    create_time timestamptz NOT NULL DEFAULT now()
);

-- It has no foreign keys: it outlives what it tells of, and an import writes many rows.
CREATE TABLE changes (
    tenant      text NOT NULL,
    change_id   bigint GENERATED ALWAYS AS IDENTITY,
    kind        text NOT NULL,
    object_id   bigint NOT NULL,
    name        text NOT NULL,
    action      text NOT NULL,
    before      jsonb,
    after       jsonb,
    actor       jsonb,
    create_time timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, change_id)
);

-- Its arguments are the kind, the id, the name and the columns to log. Columns are listed so that no
-- secret gets in by being added later. Of "password" only the fact of a change is kept. The query is
-- planned anew each time, because a plan made for one row is ruinous for an import.
CREATE FUNCTION log_changes() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    side text := format('SELECT tenant, %s AS id, %s AS name, (SELECT to_jsonb(logged) FROM (SELECT %s) logged) AS fields FROM ', TG_ARGV[1], TG_ARGV[2], TG_ARGV[3]);
BEGIN
    EXECUTE format($query$
        WITH o AS MATERIALIZED (%s), n AS MATERIALIZED (%s)
        INSERT INTO changes (tenant, kind, object_id, name, action, before, after, actor)
        SELECT tenant, $1, id, coalesce(n.name, o.name),
            CASE WHEN o.fields IS NULL THEN 'added' WHEN n.fields IS NULL OR differs.after @> '{"deleted": true}' THEN 'deleted' ELSE 'changed' END,
            coalesce(differs.before, o.fields) - 'password', coalesce(differs.after, n.fields - 'password'), $2
        FROM o FULL JOIN n USING (tenant, id), LATERAL (
            SELECT jsonb_object_agg(key, o.fields -> key) AS before, jsonb_object_agg(key, CASE key WHEN 'password' THEN '"changed"' ELSE value END) AS after
            FROM jsonb_each(n.fields) WHERE o.fields IS NOT NULL AND value <> o.fields -> key) differs
        WHERE o.fields IS DISTINCT FROM n.fields ORDER BY id$query$,
        side || CASE TG_OP WHEN 'INSERT' THEN 'new_rows WHERE false' ELSE 'old_rows' END,
        side || CASE TG_OP WHEN 'DELETE' THEN 'old_rows WHERE false' ELSE 'new_rows' END)
    USING TG_ARGV[0], nullif(current_setting('countersign.actor', true), '')::jsonb;
    RETURN NULL;
END $$;

DO $$
DECLARE
    logged record;
BEGIN
    FOR logged IN SELECT * FROM (VALUES
        ('definitions', 'definition', 'flow_id', 'flow_name', 'flow_code AS "flowCode", version, flow_name AS "flowName", description, form_type AS "formType",
            status, is_draft AS "isDraft", is_delete = 1 AS deleted, revision_id AS "revisionId", start_scope AS "startScope", viewers'),
        ('users', 'user', 'user_id', 'user_name', 'user_name AS "userName", nick_name AS "nickName", email, dept_id AS "deptId", leader_id AS "leaderId",
            status, deleted, password_hash AS password'),
        ('user_roles', 'user_role', 'user_id', 'text ''''', 'role_id AS "roleId"'),
        ('roles', 'role', 'role_id', 'role_name', 'role_key AS "roleKey", role_name AS "roleName", permissions'),
        ('depts', 'dept', 'dept_id', 'dept_name', 'dept_name AS "deptName", parent_id AS "parentId", leader_ids AS "leaderIds"'),
        ('api_keys', 'api_key', 'key_id', 'name', 'name, permissions, expire_time AS "expireTime", revoke_time AS "revokeTime"')
    ) AS tables (relation, kind, id, name, columns), (VALUES
        ('insert', 'NEW TABLE new_rows'), ('update', 'OLD TABLE old_rows NEW TABLE new_rows'), ('delete', 'OLD TABLE old_rows')
    ) AS events (event, transition) LOOP
        EXECUTE format('CREATE TRIGGER log_%1$s AFTER %1$s ON %2$I REFERENCING %3$s FOR EACH STATEMENT EXECUTE FUNCTION log_changes(%4$L, %5$L, %6$L, %7$L)',
            logged.event, logged.relation, logged.transition, logged.kind, logged.id, logged.name, logged.columns);
    END LOOP;
END $$;
