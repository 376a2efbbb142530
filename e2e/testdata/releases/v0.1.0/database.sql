--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: depts_of(text, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.depts_of(of_tenant text, of_user bigint) RETURNS bigint[]
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN ARRAY(
        WITH RECURSIVE above (id, level) AS (
            SELECT dept_id, 0 FROM users WHERE tenant = of_tenant AND user_id = of_user
            UNION ALL
            SELECT parent_id, level + 1 FROM above JOIN depts ON tenant = of_tenant AND dept_id = id
        ) CYCLE id SET looped USING path
        SELECT id FROM above WHERE id IS NOT NULL AND NOT looped ORDER BY level);
END $$;


--
-- Name: in_scope(text, bigint, jsonb); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.in_scope(of_tenant text, of_user bigint, scope jsonb) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN EXISTS (
        SELECT WHERE scope -> 'userIds' @> to_jsonb(of_user)
        UNION ALL SELECT FROM unnest(roles_of(of_tenant, of_user)) id WHERE scope -> 'roleIds' @> to_jsonb(id)
        UNION ALL SELECT FROM unnest(depts_of(of_tenant, of_user)) id WHERE scope -> 'deptIds' @> to_jsonb(id));
END $$;


--
-- Name: log_changes(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.log_changes() RETURNS trigger
    LANGUAGE plpgsql
    AS $_$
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
END $_$;


--
-- Name: roles_of(text, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.roles_of(of_tenant text, of_user bigint) RETURNS bigint[]
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN ARRAY(
        SELECT role_id FROM user_roles WHERE tenant = of_tenant AND user_id = of_user
        UNION SELECT role_id FROM roles WHERE tenant = of_tenant AND lower(role_key) = 'member' ORDER BY 1);
END $$;


--
-- Name: viewed_flows(text, bigint); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.viewed_flows(of_tenant text, of_user bigint) RETURNS bigint[]
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN ARRAY(
        SELECT sibling.flow_id FROM definitions d JOIN definitions sibling USING (tenant, flow_code)
        WHERE d.tenant = of_tenant AND d.viewers IS NOT NULL AND sibling.is_delete = 0
            AND d.flow_id = (
                SELECT flow_id FROM definitions s WHERE (s.tenant, s.flow_code) = (d.tenant, d.flow_code) AND s.is_draft = 0 AND s.is_delete = 0
                ORDER BY s.status DESC, s.version DESC LIMIT 1)
            AND in_scope(of_tenant, of_user, d.viewers)
        ORDER BY 1);
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: ai_answers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ai_answers (
    tenant text NOT NULL,
    digest text NOT NULL,
    answer json NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: ai_usage; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.ai_usage (
    tenant text NOT NULL,
    user_id bigint NOT NULL,
    end_time timestamp with time zone NOT NULL,
    calls integer NOT NULL
);


--
-- Name: api_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.api_keys (
    tenant text NOT NULL,
    key_id bigint NOT NULL,
    name text NOT NULL,
    token_hash text NOT NULL,
    permissions text[] NOT NULL,
    maker_id bigint NOT NULL,
    expire_time timestamp with time zone NOT NULL,
    revoke_time timestamp with time zone,
    last_used_time timestamp with time zone,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: audit_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit_keys (
    number integer NOT NULL,
    key_id text NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: audit_keys_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.audit_keys ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_keys_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: automations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.automations (
    tenant text NOT NULL,
    id bigint NOT NULL,
    definition_id bigint NOT NULL,
    flow_code text NOT NULL,
    name text NOT NULL,
    trigger text NOT NULL,
    actions json NOT NULL,
    sort bigint NOT NULL,
    status text NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: automations_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.automations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.automations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: away_rules; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.away_rules (
    tenant text NOT NULL,
    away_id bigint NOT NULL,
    user_id bigint NOT NULL,
    delegate_id bigint NOT NULL,
    begin_time timestamp with time zone NOT NULL,
    end_time timestamp with time zone NOT NULL,
    flow_codes text[] NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT away_rules_other_person CHECK ((user_id <> delegate_id)),
    CONSTRAINT away_rules_period CHECK ((begin_time < end_time))
);


--
-- Name: away_rules_away_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.away_rules ALTER COLUMN away_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.away_rules_away_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: bun_migration_locks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bun_migration_locks (
    id bigint NOT NULL,
    table_name character varying
);


--
-- Name: bun_migration_locks_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.bun_migration_locks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: bun_migration_locks_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.bun_migration_locks_id_seq OWNED BY public.bun_migration_locks.id;


--
-- Name: bun_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bun_migrations (
    id bigint NOT NULL,
    name character varying,
    group_id bigint,
    migrated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);


--
-- Name: bun_migrations_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.bun_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: bun_migrations_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.bun_migrations_id_seq OWNED BY public.bun_migrations.id;


--
-- Name: calendars; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.calendars (
    tenant text NOT NULL,
    calendar_id bigint NOT NULL,
    name text NOT NULL,
    timezone text NOT NULL,
    weekly_hours jsonb NOT NULL,
    holidays jsonb NOT NULL,
    workdays jsonb NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: calendars_calendar_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.calendars ALTER COLUMN calendar_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.calendars_calendar_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: changes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.changes (
    tenant text NOT NULL,
    change_id bigint NOT NULL,
    kind text NOT NULL,
    object_id bigint NOT NULL,
    name text NOT NULL,
    action text NOT NULL,
    before jsonb,
    after jsonb,
    actor jsonb,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: changes_change_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.changes ALTER COLUMN change_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.changes_change_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: commands; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.commands (
    tenant text NOT NULL,
    command_id text NOT NULL,
    fingerprint text NOT NULL,
    reply json,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: comments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.comments (
    tenant text NOT NULL,
    comment_id bigint NOT NULL,
    instance_id bigint NOT NULL,
    user_id bigint NOT NULL,
    user_name text NOT NULL,
    nick_name text NOT NULL,
    comment text NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: comments_comment_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.comments ALTER COLUMN comment_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.comments_comment_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: definitions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.definitions (
    tenant text NOT NULL,
    flow_id bigint NOT NULL,
    flow_code text NOT NULL,
    version integer NOT NULL,
    flow_name text NOT NULL,
    description text NOT NULL,
    form_type text NOT NULL,
    status smallint NOT NULL,
    is_draft smallint NOT NULL,
    is_delete smallint DEFAULT 0 NOT NULL,
    revision_id bigint NOT NULL,
    design_json json,
    create_time timestamp with time zone DEFAULT now() NOT NULL,
    update_time timestamp with time zone DEFAULT now() NOT NULL,
    start_scope jsonb,
    viewers jsonb,
    CONSTRAINT definitions_flags CHECK (((status = ANY (ARRAY[0, 1])) AND (is_draft = ANY (ARRAY[0, 1])) AND (is_delete = ANY (ARRAY[0, 1]))))
);


--
-- Name: definitions_flow_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.definitions ALTER COLUMN flow_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.definitions_flow_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: depts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.depts (
    tenant text NOT NULL,
    dept_id bigint NOT NULL,
    dept_name text NOT NULL,
    parent_id bigint,
    leader_ids bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: depts_dept_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.depts ALTER COLUMN dept_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.depts_dept_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.files (
    tenant text NOT NULL,
    file_id bigint NOT NULL,
    name text NOT NULL,
    size bigint NOT NULL,
    sha256 text NOT NULL,
    blob_key text NOT NULL,
    uploader_id bigint NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: files_file_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.files ALTER COLUMN file_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.files_file_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: form_templates; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.form_templates (
    tenant text NOT NULL,
    form_id bigint NOT NULL,
    form_name text NOT NULL,
    description text NOT NULL,
    form_items json NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL,
    update_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: form_templates_form_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.form_templates ALTER COLUMN form_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.form_templates_form_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: identities; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.identities (
    tenant text NOT NULL,
    issuer text NOT NULL,
    subject text NOT NULL,
    user_id bigint NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: instance_files; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.instance_files (
    tenant text NOT NULL,
    file_id bigint NOT NULL,
    instance_id bigint NOT NULL,
    field text NOT NULL
);


--
-- Name: instance_ids; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.instance_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: instances; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.instances (
    tenant text NOT NULL,
    instance_id bigint NOT NULL,
    flow_id bigint NOT NULL,
    revision_id bigint NOT NULL,
    flow_code text NOT NULL,
    flow_name text NOT NULL,
    form_type text NOT NULL,
    title text NOT NULL,
    business_key text NOT NULL,
    apply_user_id bigint NOT NULL,
    apply_user text NOT NULL,
    apply_nick_name text NOT NULL,
    status smallint NOT NULL,
    current_node_ids bigint[] NOT NULL,
    held boolean NOT NULL,
    due_time timestamp with time zone,
    state json NOT NULL,
    head text NOT NULL,
    step_count integer NOT NULL,
    depth integer NOT NULL,
    acknowledged boolean NOT NULL,
    create_time timestamp with time zone NOT NULL,
    update_time timestamp with time zone NOT NULL,
    end_time timestamp with time zone,
    CONSTRAINT instances_ended_have_end_time CHECK (((status = ANY (ARRAY[0, 4])) = (end_time IS NULL))),
    CONSTRAINT instances_live_wait_somewhere CHECK (((status = ANY (ARRAY[0, 4])) = (current_node_ids <> '{}'::bigint[]))),
    CONSTRAINT instances_status CHECK (((status >= 0) AND (status <= 5)))
);


--
-- Name: journal; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.journal (
    tenant text NOT NULL,
    instance_id bigint NOT NULL,
    step integer NOT NULL,
    head text NOT NULL,
    command_id text NOT NULL,
    command json NOT NULL,
    events json NOT NULL,
    create_time timestamp with time zone NOT NULL,
    whys json DEFAULT '[]'::json NOT NULL,
    content json,
    salt bytea,
    seal json
);


--
-- Name: login_failures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.login_failures (
    tenant text NOT NULL,
    account text NOT NULL,
    failures integer NOT NULL,
    locked_until timestamp with time zone NOT NULL
);


--
-- Name: logins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.logins (
    tenant text NOT NULL,
    token_hash text NOT NULL,
    user_id bigint NOT NULL,
    expire_time timestamp with time zone NOT NULL
);


--
-- Name: messages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.messages (
    tenant text NOT NULL,
    message_id bigint NOT NULL,
    user_id bigint NOT NULL,
    kind text NOT NULL,
    instance_id bigint,
    title json NOT NULL,
    content json NOT NULL,
    buttons json,
    is_read boolean DEFAULT false NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: messages_message_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.messages ALTER COLUMN message_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.messages_message_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: node_ids; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.node_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: participants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.participants (
    tenant text NOT NULL,
    user_id bigint NOT NULL,
    instance_id bigint NOT NULL,
    node_id bigint NOT NULL
);


--
-- Name: records; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.records (
    tenant text NOT NULL,
    record_id bigint NOT NULL,
    instance_id bigint NOT NULL,
    step integer NOT NULL,
    node_id bigint,
    node_name text NOT NULL,
    task_id bigint,
    action smallint NOT NULL,
    operator_id bigint,
    operator text NOT NULL,
    operator_nick_name text NOT NULL,
    via text NOT NULL,
    opinion text NOT NULL,
    targets json,
    changes json,
    is_timeout boolean NOT NULL,
    is_system boolean NOT NULL,
    is_read boolean NOT NULL,
    ai_summary text NOT NULL,
    create_time timestamp with time zone NOT NULL,
    reason text DEFAULT ''::text NOT NULL,
    "position" text DEFAULT ''::text NOT NULL,
    returned_to_id bigint,
    returned_to_name text DEFAULT ''::text NOT NULL,
    agent json,
    summary_of bigint
);


--
-- Name: records_record_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.records ALTER COLUMN record_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.records_record_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revisions (
    tenant text NOT NULL,
    revision_id bigint NOT NULL,
    flow json NOT NULL
);


--
-- Name: revisions_revision_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.revisions ALTER COLUMN revision_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.revisions_revision_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: roles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.roles (
    tenant text NOT NULL,
    role_id bigint NOT NULL,
    role_key text NOT NULL,
    role_name text NOT NULL,
    permissions text[] DEFAULT '{}'::text[] NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: roles_role_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.roles ALTER COLUMN role_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.roles_role_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: schedules; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.schedules (
    tenant text NOT NULL,
    id bigint NOT NULL,
    definition_id bigint NOT NULL,
    flow_code text NOT NULL,
    name text NOT NULL,
    cron_expression text NOT NULL,
    timezone text NOT NULL,
    initiator_id bigint NOT NULL,
    title_template text NOT NULL,
    form_data json NOT NULL,
    status text NOT NULL,
    deleted boolean DEFAULT false NOT NULL,
    revision integer DEFAULT 1 NOT NULL,
    synced_revision integer DEFAULT 0 NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: schedules_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.schedules ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.schedules_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: tasks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tasks (
    tenant text NOT NULL,
    task_id bigint NOT NULL,
    instance_id bigint NOT NULL,
    round integer NOT NULL,
    visit_id integer NOT NULL,
    node_id bigint NOT NULL,
    node_name text NOT NULL,
    task_type smallint NOT NULL,
    status smallint NOT NULL,
    assignee_id bigint NOT NULL,
    assignee text NOT NULL,
    assignee_nick_name text NOT NULL,
    delegate_id bigint,
    delegate_name text NOT NULL,
    handler_id bigint,
    action smallint,
    opinion text NOT NULL,
    is_read boolean NOT NULL,
    deadline_time timestamp with time zone,
    handle_time timestamp with time zone,
    create_time timestamp with time zone NOT NULL,
    CONSTRAINT tasks_done_have_a_vote CHECK (((status = 1) = (action IS NOT NULL))),
    CONSTRAINT tasks_status CHECK (((status >= 0) AND (status <= 3)))
);


--
-- Name: tenants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tenants (
    tenant text NOT NULL,
    name text NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT tenants_code_plain CHECK ((tenant ~ '^[a-z0-9][a-z0-9_-]{0,63}$'::text))
);


--
-- Name: user_roles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.user_roles (
    tenant text NOT NULL,
    user_id bigint NOT NULL,
    role_id bigint NOT NULL
);


--
-- Name: users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.users (
    tenant text NOT NULL,
    user_id bigint NOT NULL,
    user_name text NOT NULL,
    nick_name text NOT NULL,
    password_hash text NOT NULL,
    email text DEFAULT ''::text NOT NULL,
    language text DEFAULT ''::text NOT NULL,
    dept_id bigint,
    leader_id bigint,
    status smallint DEFAULT 0 NOT NULL,
    deleted boolean DEFAULT false NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT users_deleted_are_disabled CHECK (((NOT deleted) OR (status = 1))),
    CONSTRAINT users_status CHECK ((status = ANY (ARRAY[0, 1])))
);


--
-- Name: users_user_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.users ALTER COLUMN user_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.users_user_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: webhooks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhooks (
    tenant text NOT NULL,
    webhook_id bigint NOT NULL,
    name text NOT NULL,
    url text NOT NULL,
    enabled boolean NOT NULL,
    secret text NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: webhooks_webhook_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.webhooks ALTER COLUMN webhook_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.webhooks_webhook_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: workflow_job_effects; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workflow_job_effects (
    tenant text NOT NULL,
    job_id bigint NOT NULL,
    effect text NOT NULL,
    create_time timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: workflow_job_executions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workflow_job_executions (
    tenant text NOT NULL,
    job_id bigint NOT NULL,
    attempt integer NOT NULL,
    status text NOT NULL,
    http_status integer,
    response text DEFAULT ''::text NOT NULL,
    error json,
    start_time timestamp with time zone DEFAULT now() NOT NULL,
    send_time timestamp with time zone,
    end_time timestamp with time zone
);


--
-- Name: workflow_job_inputs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workflow_job_inputs (
    tenant text NOT NULL,
    input_id bigint NOT NULL,
    body json NOT NULL
);


--
-- Name: workflow_job_inputs_input_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.workflow_job_inputs ALTER COLUMN input_id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.workflow_job_inputs_input_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: workflow_jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workflow_jobs (
    tenant text NOT NULL,
    id bigint NOT NULL,
    kind text NOT NULL,
    status text NOT NULL,
    batch text NOT NULL,
    lane text NOT NULL,
    event_id text NOT NULL,
    "position" integer NOT NULL,
    input_id bigint,
    spec json NOT NULL,
    instance_id bigint,
    webhook_id bigint,
    rule_id bigint,
    schedule_id bigint,
    name text NOT NULL,
    trigger text NOT NULL,
    action_index integer NOT NULL,
    action_type text NOT NULL,
    planned_at timestamp with time zone,
    attempts integer NOT NULL,
    max_attempts integer NOT NULL,
    in_attempt boolean NOT NULL,
    next_retry_at timestamp with time zone,
    uncertain boolean NOT NULL,
    error json,
    target_instance_id bigint,
    create_time timestamp with time zone DEFAULT now() NOT NULL,
    update_time timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT workflow_jobs_status CHECK ((status = ANY (ARRAY['pending'::text, 'running'::text, 'paused'::text, 'succeeded'::text, 'dead'::text, 'canceled'::text]))),
    CONSTRAINT workflow_jobs_uncertain_are_dead CHECK (((NOT uncertain) OR (status = 'dead'::text)))
);


--
-- Name: workflow_jobs_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.workflow_jobs ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.workflow_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: bun_migration_locks id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bun_migration_locks ALTER COLUMN id SET DEFAULT nextval('public.bun_migration_locks_id_seq'::regclass);


--
-- Name: bun_migrations id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bun_migrations ALTER COLUMN id SET DEFAULT nextval('public.bun_migrations_id_seq'::regclass);


--
-- Data for Name: ai_answers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ai_answers (tenant, digest, answer, create_time) FROM stdin;
\.


--
-- Data for Name: ai_usage; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.ai_usage (tenant, user_id, end_time, calls) FROM stdin;
\.


--
-- Data for Name: api_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.api_keys (tenant, key_id, name, token_hash, permissions, maker_id, expire_time, revoke_time, last_used_time, create_time) FROM stdin;
\.


--
-- Data for Name: audit_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit_keys (number, key_id, create_time) FROM stdin;
1	d023ec0f1ed4ad43	2026-12-25 23:32:12.537708+00
\.


--
-- Data for Name: automations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.automations (tenant, id, definition_id, flow_code, name, trigger, actions, sort, status, create_time) FROM stdin;
\.


--
-- Data for Name: away_rules; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.away_rules (tenant, away_id, user_id, delegate_id, begin_time, end_time, flow_codes, create_time) FROM stdin;
\.


--
-- Data for Name: bun_migration_locks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.bun_migration_locks (id, table_name) FROM stdin;
\.


--
-- Data for Name: bun_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.bun_migrations (id, name, group_id, migrated_at) FROM stdin;
1	0001	1	2026-12-25 23:32:12.201214+00
3	0002	1	2026-12-25 23:32:12.233852+00
5	0003	1	2026-12-25 23:32:12.346174+00
7	0004	1	2026-12-25 23:32:12.406909+00
9	0005	1	2026-12-25 23:32:12.43222+00
11	0006	1	2026-12-25 23:32:12.460484+00
13	0007	1	2026-12-25 23:32:12.488215+00
15	0008	1	2026-12-25 23:32:12.494192+00
17	0009	1	2026-12-25 23:32:12.522126+00
19	0011	1	2026-12-25 23:32:12.534309+00
\.


--
-- Data for Name: calendars; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.calendars (tenant, calendar_id, name, timezone, weekly_hours, holidays, workdays, create_time) FROM stdin;
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.changes (tenant, change_id, kind, object_id, name, action, before, after, actor, create_time) FROM stdin;
default	1	role	1	Administrator	added	\N	{"roleKey": "admin", "roleName": "Administrator", "permissions": []}	\N	2026-12-25 23:32:12.756111+00
default	2	role	2	Member	added	\N	{"roleKey": "member", "roleName": "Member", "permissions": []}	\N	2026-12-25 23:32:12.756111+00
default	3	user	1	admin	added	\N	{"email": "", "deptId": null, "status": 0, "deleted": false, "leaderId": null, "nickName": "Administrator", "userName": "admin"}	\N	2026-12-25 23:32:12.756111+00
default	4	user_role	1		added	\N	{"roleId": 1}	\N	2026-12-25 23:32:12.756111+00
default	5	user	2	ann	added	\N	{"email": "", "deptId": null, "status": 0, "deleted": false, "leaderId": null, "nickName": "ANN", "userName": "ann"}	{"userId": 1, "nickName": "Administrator", "userName": "admin"}	2026-12-25 23:32:14.098007+00
default	6	user	3	bob	added	\N	{"email": "", "deptId": null, "status": 0, "deleted": false, "leaderId": null, "nickName": "BOB", "userName": "bob"}	{"userId": 1, "nickName": "Administrator", "userName": "admin"}	2026-12-25 23:32:14.340836+00
default	7	user	4	cat	added	\N	{"email": "", "deptId": null, "status": 0, "deleted": false, "leaderId": null, "nickName": "CAT", "userName": "cat"}	{"userId": 1, "nickName": "Administrator", "userName": "admin"}	2026-12-25 23:32:14.5107+00
default	8	definition	1	Test flow	added	\N	{"status": 1, "deleted": false, "isDraft": 0, "version": 1, "viewers": null, "flowCode": "flow-AVGXEFMR", "flowName": "Test flow", "formType": "designer", "revisionId": 1, "startScope": null, "description": ""}	{"userId": 1, "nickName": "Administrator", "userName": "admin"}	2026-12-25 23:32:14.57798+00
default	9	user	5	applicant	added	\N	{"email": "", "deptId": null, "status": 0, "deleted": false, "leaderId": null, "nickName": "APPLICANT", "userName": "applicant"}	{"userId": 1, "nickName": "Administrator", "userName": "admin"}	2026-12-25 23:32:14.657363+00
default	10	definition	2	Test flow	added	\N	{"status": 1, "deleted": false, "isDraft": 0, "version": 1, "viewers": null, "flowCode": "flow-QOGM6ZHB", "flowName": "Test flow", "formType": "designer", "revisionId": 2, "startScope": null, "description": ""}	{"userId": 1, "nickName": "Administrator", "userName": "admin"}	2026-12-25 23:32:15.095731+00
default	11	definition	3	Test flow	added	\N	{"status": 1, "deleted": false, "isDraft": 0, "version": 1, "viewers": null, "flowCode": "flow-L5LYYPDM", "flowName": "Test flow", "formType": "designer", "revisionId": 3, "startScope": null, "description": ""}	{"userId": 1, "nickName": "Administrator", "userName": "admin"}	2026-12-25 23:32:15.206891+00
default	12	definition	4	Test flow	added	\N	{"status": 1, "deleted": false, "isDraft": 0, "version": 1, "viewers": null, "flowCode": "flow-DBH2T6OY", "flowName": "Test flow", "formType": "designer", "revisionId": 4, "startScope": null, "description": ""}	{"userId": 1, "nickName": "Administrator", "userName": "admin"}	2026-12-25 23:32:15.316101+00
\.


--
-- Data for Name: commands; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.commands (tenant, command_id, fingerprint, reply, create_time) FROM stdin;
default	api/SIAE3GMUBST7WJZ3UZDBENXBZL		{"instanceId":1,"status":0,"currentNodeIds":[1]}	2026-12-25 23:32:14.76898+00
default	api/CWHTZAJGO2FXGZJTS6UCTU3NJZ		{"instanceId":1,"status":0,"currentNodeIds":[2]}	2026-12-25 23:32:14.832883+00
default	user/3/6db7d803e74f1ffa7d8f5adc0bf95b3e15bf4c8373fffadf546227cc6c6742cb	924dda3c6d22d4ba580315832cdf0584c6223dd38b4b0f82398c591d80e90a4c	{"instanceId":1,"status":0,"currentNodeIds":[2]}	2026-12-25 23:32:14.884272+00
default	api/KBBD2DBSOOP62XKWPQVOLVEL3X		{"instanceId":2,"status":0,"currentNodeIds":[1]}	2026-12-25 23:32:14.931307+00
default	api/3E272BKD6L24GN3JG3742NNXUS		{"instanceId":2,"status":4,"currentNodeIds":[1]}	2026-12-25 23:32:14.965965+00
default	api/JQAZCJNMISY6WK7YOYNL3KWAED		{"instanceId":3,"status":0,"currentNodeIds":[1]}	2026-12-25 23:32:15.027008+00
default	api/AXYAD4QLP4JPRMNY4RJDEVYLSJ		{"instanceId":3,"status":2,"currentNodeIds":[]}	2026-12-25 23:32:15.074352+00
default	api/RYWYHX4ARYV4HJE7ZVH3WQYGME		{"instanceId":4,"status":0,"currentNodeIds":[3]}	2026-12-25 23:32:15.144365+00
default	api/IDEERBYGFWAXS7K7DN7KYM4JW3		{"instanceId":4,"status":1,"currentNodeIds":[]}	2026-12-25 23:32:15.185472+00
default	api/7BCGYLSAOW3D4DBEFRLTLKRKBJ		{"instanceId":5,"status":0,"currentNodeIds":[4]}	2026-12-25 23:32:15.242742+00
default	api/5WWFOSLFD6F2BAEM5CTKO2KM5C		{"instanceId":6,"status":0,"currentNodeIds":[5]}	2026-12-25 23:32:15.365881+00
\.


--
-- Data for Name: comments; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.comments (tenant, comment_id, instance_id, user_id, user_name, nick_name, comment, create_time) FROM stdin;
\.


--
-- Data for Name: definitions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.definitions (tenant, flow_id, flow_code, version, flow_name, description, form_type, status, is_draft, is_delete, revision_id, design_json, create_time, update_time, start_scope, viewers) FROM stdin;
default	1	flow-AVGXEFMR	1	Test flow		designer	1	0	0	1	\N	2026-12-25 23:32:14.57798+00	2026-12-25 23:32:14.57798+00	\N	\N
default	2	flow-QOGM6ZHB	1	Test flow		designer	1	0	0	2	\N	2026-12-25 23:32:15.095731+00	2026-12-25 23:32:15.095731+00	\N	\N
default	3	flow-L5LYYPDM	1	Test flow		designer	1	0	0	3	\N	2026-12-25 23:32:15.206891+00	2026-12-25 23:32:15.206891+00	\N	\N
default	4	flow-DBH2T6OY	1	Test flow		designer	1	0	0	4	\N	2026-12-25 23:32:15.316101+00	2026-12-25 23:32:15.316101+00	\N	\N
\.


--
-- Data for Name: depts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.depts (tenant, dept_id, dept_name, parent_id, leader_ids, create_time) FROM stdin;
\.


--
-- Data for Name: files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.files (tenant, file_id, name, size, sha256, blob_key, uploader_id, create_time) FROM stdin;
default	1	receipt.txt	4	79f076abdd19a752db7267bfff2f9022161d120dea919fdaca2ffdfc24ca8c96	default/JQDLA4QMFZRQXHFEYJSLZRNLPM	5	2026-12-25 23:32:14.729515+00
\.


--
-- Data for Name: form_templates; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.form_templates (tenant, form_id, form_name, description, form_items, create_time, update_time) FROM stdin;
\.


--
-- Data for Name: identities; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.identities (tenant, issuer, subject, user_id, create_time) FROM stdin;
\.


--
-- Data for Name: instance_files; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.instance_files (tenant, file_id, instance_id, field) FROM stdin;
default	1	1	
\.


--
-- Data for Name: instances; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.instances (tenant, instance_id, flow_id, revision_id, flow_code, flow_name, form_type, title, business_key, apply_user_id, apply_user, apply_nick_name, status, current_node_ids, held, due_time, state, head, step_count, depth, acknowledged, create_time, update_time, end_time) FROM stdin;
default	2	1	1	flow-AVGXEFMR	Test flow	designer	suspended		5	applicant	APPLICANT	4	{1}	f	\N	{"format":1,"instanceId":2,"revisionId":1,"status":4,"round":1,"applicant":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"title":"suspended","form":{"amount":12.5},"formRevision":1,"visits":[{"id":1,"node":1,"live":true,"tasks":[{"id":2000001,"assignee":{"userId":2,"userName":"ann","nickName":"ANN"}}],"asked":true}],"visitCount":1,"taskCount":1,"suspendedAt":"2026-12-25T23:32:14.963Z"}	LC57HEK7ILSE2VVZREQ5MYN4CY	2	0	t	2026-12-25 23:32:14.922+00	2026-12-25 23:32:14.963+00	\N
default	5	3	3	flow-L5LYYPDM	Test flow	designer	held		5	applicant	APPLICANT	0	{4}	t	\N	{"format":1,"instanceId":5,"revisionId":3,"status":0,"round":1,"applicant":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"title":"held","form":{"amount":12.5},"formRevision":1,"visits":[{"id":1,"node":4,"live":true}],"visitCount":1,"taskCount":0}	CN4YDU42OPIQRL4QDEQFVBNDYZ	1	0	t	2026-12-25 23:32:15.235+00	2026-12-25 23:32:15.235+00	\N
default	4	2	2	flow-QOGM6ZHB	Test flow	designer	approved		5	applicant	APPLICANT	1	{}	f	\N	{"format":1,"instanceId":4,"revisionId":2,"status":1,"round":1,"applicant":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"title":"approved","form":{"amount":"12.50"},"formRevision":1,"visitCount":1,"taskCount":1,"approvalCount":1}	WUDSOMGNXEQ4NI3ZEJBB5XV6LH	2	0	t	2026-12-25 23:32:15.132+00	2026-12-25 23:32:15.178+00	2026-12-25 23:32:15.178+00
default	3	1	1	flow-AVGXEFMR	Test flow	designer	rejected		5	applicant	APPLICANT	2	{}	f	\N	{"format":1,"instanceId":3,"revisionId":1,"status":2,"round":1,"applicant":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"title":"rejected","form":{"amount":12.5},"formRevision":1,"visitCount":1,"taskCount":1}	4W5AOVKBLVJ244DOABUHSVQ7E4	2	0	t	2026-12-25 23:32:15.016+00	2026-12-25 23:32:15.062+00	2026-12-25 23:32:15.062+00
default	1	1	1	flow-AVGXEFMR	Test flow	designer	running		5	applicant	APPLICANT	0	{2}	f	\N	{"format":1,"instanceId":1,"revisionId":1,"status":0,"round":1,"applicant":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"title":"running","form":{"amount":12.5},"formRevision":1,"attachment":[1],"visits":[{"id":1,"node":1,"asked":true,"approvals":[{"user":2,"form":1,"number":1}]},{"id":2,"node":2,"from":[1],"live":true,"tasks":[{"id":1000002,"assignee":{"userId":3,"userName":"bob","nickName":"BOB"},"status":1,"vote":1},{"id":1000003,"assignee":{"userId":4,"userName":"cat","nickName":"CAT"}}],"asked":true,"approvals":[{"user":3,"form":1,"number":2}],"undo":{"task":1000002,"tasks":[{"id":1000002,"assignee":{"userId":3,"userName":"bob","nickName":"BOB"}}]}}],"visitCount":2,"taskCount":3,"approvalCount":2}	2I3F7TXZZ2MPLS2K3JTFRM46PF	3	0	t	2026-12-25 23:32:14.758+00	2026-12-25 23:32:14.88+00	\N
default	6	4	4	flow-DBH2T6OY	Test flow	designer	deadline		5	applicant	APPLICANT	0	{5}	f	2026-12-25 23:32:45.353+00	{"format":1,"instanceId":6,"revisionId":4,"status":0,"round":1,"applicant":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"title":"deadline","form":{"amount":12.5},"formRevision":1,"visits":[{"id":1,"node":5,"live":true,"tasks":[{"id":6000001,"assignee":{"userId":2,"userName":"ann","nickName":"ANN"},"deadline":"2026-12-25T23:32:45.353Z"}],"asked":true}],"visitCount":1,"taskCount":1}	5QFUUTG5HEATDJDV534VJAAPZQ	1	0	t	2026-12-25 23:32:15.353+00	2026-12-25 23:32:15.353+00	\N
\.


--
-- Data for Name: journal; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.journal (tenant, instance_id, step, head, command_id, command, events, create_time, whys, content, salt, seal) FROM stdin;
default	1	1	HXDJVIRVSGGHQ3FWBLONJ7WAGB	api/SIAE3GMUBST7WJZ3UZDBENXBZL	{"action":"start","operator":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"revisionId":1,"title":"running","formContent":{"amount":"12.50"},"attachment":[1]}	[{"kind":"created"},{"kind":"entered","nodeId":1,"visitId":1}]	2026-12-25 23:32:14.758+00	[{"kind":"named","nodeId":1,"people":[{"userId":2,"userName":"ann","nickName":"ANN"}]}]	{"title":"running","form":{"amount":12.5},"attachment":[1],"files":[{"fileId":1,"name":"receipt.txt","size":4,"sha256":"79f076abdd19a752db7267bfff2f9022161d120dea919fdaca2ffdfc24ca8c96"}],"header":{"flowId":1,"revisionId":1,"flowCode":"flow-AVGXEFMR","flowName":"Test flow","businessKey":"","applyUserId":5,"applyUser":"applicant","applyNickName":"APPLICANT","createTime":"2026-12-25T23:32:14.758Z"},"flowSha256":"d5151cc3d34f9aebb19b09691dc3c6f540696bbeb9aba7eea51d93df13a43b27"}	\\x02566f58dccdc03ccedcc6ff12f633b9	{"step":1,"status":0,"entry":"4yml+wPdZldZujvokI0G994ypLi8DvznY4JUPkNgOeM=","records":"pjboFJkqKTtm2drAHxEPXICJW2cDJx2WOGdeKxFLQjM=","basis":"kxbqWhajYURdkaFAiHpbdC1KYIwzuUumCb95NaMpe60=","state":"2QOz5KziI949hqOlhGnibP9iTKtFIwwuQ6W62IUd3No=","keyId":"d023ec0f1ed4ad43","mac":"pFT0LhvW1BudtxIwJRN1QDCTtg4ZVeZHd7QwQrYzjME=","hash":"ld0+/yV7rFYcPmWEag20z3Mae9MCdjOX6M3VZPcmB2o="}
default	1	2	SHHH6RYB3BWYSTLLLC6LVCRQSN	api/CWHTZAJGO2FXGZJTS6UCTU3NJZ	{"action":"approve","operator":{"userId":2,"userName":"ann","nickName":"ANN"},"opinion":"同意","taskId":1000001}	[{"kind":"left","nodeId":1,"visitId":1,"outcome":"completed"},{"kind":"entered","nodeId":2,"visitId":2}]	2026-12-25 23:32:14.827+00	[{"kind":"named","nodeId":2,"people":[{"userId":3,"userName":"bob","nickName":"BOB"},{"userId":4,"userName":"cat","nickName":"CAT"}]}]	\N	\\xb42784e3826579724d1f652e9e3d7bf7	{"step":2,"status":0,"previous":"ld0+/yV7rFYcPmWEag20z3Mae9MCdjOX6M3VZPcmB2o=","entry":"d0VqvRHKipyK3djbNlqOPJtPwigoguLE2/N8qLSqCdM=","records":"JCcwShW22zKQUytF1TsnXUeIJhc1SBVvfhRhGWDqgpc=","basis":"ePn9P9Y6uKuFjc9u4XY/RED4ndf7yxizvoX+IU6XjXA=","state":"hfj61UPvXgQJ83duTeTMgz4J80lfZyNeS7UM4djwXoM=","keyId":"d023ec0f1ed4ad43","mac":"hGdG6PLzxgclwvKv+eWnlPS9GbLXd2JRrsqh+4sgr/0=","hash":"AO13eP8OfWrHIQXP6hR8fv5ZOgu50rfSMRPCDcuGmmA="}
default	1	3	2I3F7TXZZ2MPLS2K3JTFRM46PF	user/3/6db7d803e74f1ffa7d8f5adc0bf95b3e15bf4c8373fffadf546227cc6c6742cb	{"action":"approve","operator":{"userId":3,"userName":"bob","nickName":"BOB"},"taskId":1000002}	[]	2026-12-25 23:32:14.88+00	[]	\N	\\x7e47cac61a352d2323dee2a5e92556e2	{"step":3,"status":0,"previous":"AO13eP8OfWrHIQXP6hR8fv5ZOgu50rfSMRPCDcuGmmA=","entry":"4Rlm2xbc9oFtg9wbSCvUv6A06K+A6apQ1LKyj8oOmIQ=","records":"VfS+ioe+Dq6PGQ+Yd6PTUE7zQYcts8x5LI0652j75kw=","basis":"L8lPzhBCpAYCU7kyWHMjtA1Ovj0Ef79q9VjCa2uP+nw=","state":"fCvXNXwfn63XDf/vIzZPCU4QlGRUh1oUBqE6lB6bKWs=","keyId":"d023ec0f1ed4ad43","mac":"fGnsDDyfikhfLPnUlgxqn/TBeg8ByQNsu5nN4BlQYCY=","hash":"CipW4A+rhnR+xyzw91GPB2IhC0fhWTerE85jmHktqGg="}
default	2	1	L3GUBJIATMR42YQTF7YOLWCDX2	api/KBBD2DBSOOP62XKWPQVOLVEL3X	{"action":"start","operator":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"revisionId":1,"title":"suspended","formContent":{"amount":"12.50"}}	[{"kind":"created"},{"kind":"entered","nodeId":1,"visitId":1}]	2026-12-25 23:32:14.922+00	[{"kind":"named","nodeId":1,"people":[{"userId":2,"userName":"ann","nickName":"ANN"}]}]	{"title":"suspended","form":{"amount":12.5},"header":{"flowId":1,"revisionId":1,"flowCode":"flow-AVGXEFMR","flowName":"Test flow","businessKey":"","applyUserId":5,"applyUser":"applicant","applyNickName":"APPLICANT","createTime":"2026-12-25T23:32:14.922Z"},"flowSha256":"d5151cc3d34f9aebb19b09691dc3c6f540696bbeb9aba7eea51d93df13a43b27"}	\\x9fc243ed707a04f2143767e535176fb6	{"step":1,"status":0,"entry":"agRtowBng2dYtQ9pqNRkia9UbTFoQRxPF6MP7XEMF1c=","records":"lXkzrb9CNVSis80GulhL9vSRPqLGa9xOIxeXfxEexMk=","basis":"RwwTGWnXr5WTSqWePEMIagXa8jlq+ocmwLnvk0FutTg=","state":"S+H7SVajDjLQx2dIvCy9ncxOOH0m5e5CMhvYElJu/G8=","keyId":"d023ec0f1ed4ad43","mac":"We/X4XURwA6c8qdkUsxOBqXFyioTpX3wxY4eheA+eTQ=","hash":"jg5vh+4xv9pA9MjkcFBOQ7hdqPsjg37qIxhoIdmIIAk="}
default	2	2	LC57HEK7ILSE2VVZREQ5MYN4CY	api/3E272BKD6L24GN3JG3742NNXUS	{"action":"suspend","operator":{"userId":1,"userName":"admin","nickName":"Administrator"}}	[]	2026-12-25 23:32:14.963+00	[]	\N	\\x4f881d513ee43bc65714851648bc8138	{"step":2,"status":4,"previous":"jg5vh+4xv9pA9MjkcFBOQ7hdqPsjg37qIxhoIdmIIAk=","entry":"+zlDVdRQ179Xpod0mv5VlmRgY/2D0KcqEf+OF0oxEaE=","records":"6QZsEXVb2zkg0asjksMluwOw8/rKz4qmd7pZk2Mj5ds=","basis":"i38bCfbUz90GvrdbBVZMbKUetUNYWy3x/Ki4gpO3Qqc=","state":"kYANgDax81UKD5YmR7/6AhHqduRR0RSZFf26/jID+TM=","keyId":"d023ec0f1ed4ad43","mac":"w+whv9yt/i0coISYcq2aR1DdQRpoX8RHyiSY12XifhY=","hash":"Iw7Lh8m7QJ8J93XfOrCxpcSCjMxRYrnSQUGzGV+ITe0="}
default	3	1	3HYPYFCGOGVH4VT5NDXT64GNUV	api/JQAZCJNMISY6WK7YOYNL3KWAED	{"action":"start","operator":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"revisionId":1,"title":"rejected","formContent":{"amount":"12.50"}}	[{"kind":"created"},{"kind":"entered","nodeId":1,"visitId":1}]	2026-12-25 23:32:15.016+00	[{"kind":"named","nodeId":1,"people":[{"userId":2,"userName":"ann","nickName":"ANN"}]}]	{"title":"rejected","form":{"amount":12.5},"header":{"flowId":1,"revisionId":1,"flowCode":"flow-AVGXEFMR","flowName":"Test flow","businessKey":"","applyUserId":5,"applyUser":"applicant","applyNickName":"APPLICANT","createTime":"2026-12-25T23:32:15.016Z"},"flowSha256":"d5151cc3d34f9aebb19b09691dc3c6f540696bbeb9aba7eea51d93df13a43b27"}	\\xcdd92f9227ecf8a48bd2636593eabbbb	{"step":1,"status":0,"entry":"wnwZZIFv8z4KS95lwFY1kpOW6g2X99HuUBLlRnbd3yk=","records":"UG2mszja00UHi42avKLfSTUufjRZdGVdNMc+D8f5ynw=","basis":"0pweuoQ1SSrnXe1tF+7Xyy930N6zidSsmEswKCWjz4c=","state":"GwJyxzIzX0S3U1BpEYNjKdGRB0THNzy9LPEmOMzD1UA=","keyId":"d023ec0f1ed4ad43","mac":"Y1FYsRxbkAa5GWsbyY0ieCFMuxRiPC4o/nvY4XAbocQ=","hash":"GsL9y3Zz0b3ilzLI8vaduv+i4OpGTDD0YRu1RnDIv5A="}
default	3	2	4W5AOVKBLVJ244DOABUHSVQ7E4	api/AXYAD4QLP4JPRMNY4RJDEVYLSJ	{"action":"reject","operator":{"userId":2,"userName":"ann","nickName":"ANN"},"taskId":3000001}	[{"kind":"left","nodeId":1,"visitId":1,"outcome":"rejected"},{"kind":"ended"}]	2026-12-25 23:32:15.062+00	[]	\N	\\x5d33ea6fab95965e391db1d071daecc2	{"step":2,"status":2,"previous":"GsL9y3Zz0b3ilzLI8vaduv+i4OpGTDD0YRu1RnDIv5A=","entry":"y+2F7old0lENhjKBRiyOHVzLW0kTRkcwN4UwgWdLjwg=","records":"fC5IC+QmCo2k22CPHRh41mL3KNO9ZyuB3t2hJ9psOaA=","basis":"5pVaNPKwS15syvB1ZxcsHHrt3slMI2OGOs6f5PdpTX0=","state":"Z8K5FRtYojlkt9zKgdTR25+LH9q/bLnytOukDmb7IoA=","keyId":"d023ec0f1ed4ad43","mac":"YkXjqh/9ode9RvfDqmQlSi3LX3EapeCXbv5HQb/RqIg=","hash":"Ay8B2oremGTLpoaDDQP3+34owyyirajarhmtrI+qey8="}
default	4	1	SZG6AULFLAD3A75NE6VCFMJ6SG	api/RYWYHX4ARYV4HJE7ZVH3WQYGME	{"action":"start","operator":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"revisionId":2,"title":"approved","formContent":{"amount":"12.50"}}	[{"kind":"created"},{"kind":"entered","nodeId":3,"visitId":1}]	2026-12-25 23:32:15.132+00	[{"kind":"named","nodeId":3,"people":[{"userId":2,"userName":"ann","nickName":"ANN"}]}]	{"title":"approved","form":{"amount":"12.50"},"header":{"flowId":2,"revisionId":2,"flowCode":"flow-QOGM6ZHB","flowName":"Test flow","businessKey":"","applyUserId":5,"applyUser":"applicant","applyNickName":"APPLICANT","createTime":"2026-12-25T23:32:15.132Z"},"flowSha256":"293b882f0e021d2b33ed617b4da89321f6fbbe6abb01dd3fb75b5121d0c0f55d"}	\\x2fa940a6a527d973069b1903ff0f6ced	{"step":1,"status":0,"entry":"rE3DUfNrAnz8Y1SBNfEGPppB2J4tkST0c1PBtC8WBAU=","records":"oaOV+4dOFgHf93psYQU7HSclxg4R3lsXzAgJm+fqZm4=","basis":"8gAijvy4d95wwaM3BjMbMarMB0ayi+XhSFPKb9kB/bI=","state":"GERTZ5jLUTaFtL3N4nzYAk8UnjJ0kh0IdlBIO+oUzaM=","keyId":"d023ec0f1ed4ad43","mac":"atarzGFc/CnT4ZFKv64IVmgMQ6c7AjvG/yYADMV96GI=","hash":"4HfFLvKlu2a31xWxmFbm59WdBzPrjLltqELfrLbAKBE="}
default	4	2	WUDSOMGNXEQ4NI3ZEJBB5XV6LH	api/IDEERBYGFWAXS7K7DN7KYM4JW3	{"action":"approve","operator":{"userId":2,"userName":"ann","nickName":"ANN"},"taskId":4000001}	[{"kind":"left","nodeId":3,"visitId":1,"outcome":"completed"},{"kind":"ended"}]	2026-12-25 23:32:15.178+00	[]	\N	\\xc23557deb1a3a8d2bab4116686e803f4	{"step":2,"status":1,"previous":"4HfFLvKlu2a31xWxmFbm59WdBzPrjLltqELfrLbAKBE=","entry":"lwCBPl6muPgo4vmRPvoLZcaSkzuIZRKhy1jSIOI9tmc=","records":"GvEKAFVv3GHc44GYaa6Ace8SvDkQpJMbhRg5zCTOOBo=","basis":"7QyEsi4VZOJL5bYu5zEPZGZzLDBadtuxLnneuUp2GjE=","state":"86qArCbP0xEtUfNlvzXZ7PT2mpV0/raWNlUGw7VpudA=","keyId":"d023ec0f1ed4ad43","mac":"uWZYg4SZZaKb0IA7TSfRXKSAb0JAaVejERpjwlz0RWY=","hash":"yvqJMVmN+nhXjZEA4Vsrhw8yk8jSyxFNG47LRbblN6I="}
default	5	1	CN4YDU42OPIQRL4QDEQFVBNDYZ	api/7BCGYLSAOW3D4DBEFRLTLKRKBJ	{"action":"start","operator":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"revisionId":3,"title":"held","formContent":{"amount":"12.50"}}	[{"kind":"created"},{"kind":"entered","nodeId":4,"visitId":1}]	2026-12-25 23:32:15.235+00	[{"kind":"held","nodeId":4}]	{"title":"held","form":{"amount":12.5},"header":{"flowId":3,"revisionId":3,"flowCode":"flow-L5LYYPDM","flowName":"Test flow","businessKey":"","applyUserId":5,"applyUser":"applicant","applyNickName":"APPLICANT","createTime":"2026-12-25T23:32:15.235Z"},"flowSha256":"3d3109f656e9d8a60488885bb870f08bd72364599f40f82ac7e25bf79f359162"}	\\x0b5f7ba4cca19864761333552eaf699a	{"step":1,"status":0,"entry":"2puqPgRWLOFSIfq1EhitEsTbprERWCNR4IPBw00SyLI=","records":"Wbti0+GXH3R0Dqsh8VTugcj0T5WaV/M+3aASvJxzXGY=","basis":"OS0Bm+jfNU/F+JblrNtdJn6HXiEv0rehWch75IasRmM=","state":"SNsg0Yj1e7UPNMR+Gu+41Bf2RXCr6CI2TTGV7vab5bw=","keyId":"d023ec0f1ed4ad43","mac":"dBNvzCfcwF3fcDDfeknIlAPiU2nNp12Y621E6HgraBs=","hash":"zC6NfgC14ZcsjwwzP212LCttPRqaRyjRxl1wiHurprw="}
default	6	1	5QFUUTG5HEATDJDV534VJAAPZQ	api/5WWFOSLFD6F2BAEM5CTKO2KM5C	{"action":"start","operator":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"revisionId":4,"title":"deadline","formContent":{"amount":"12.50"}}	[{"kind":"created"},{"kind":"entered","nodeId":5,"visitId":1}]	2026-12-25 23:32:15.353+00	[{"kind":"named","nodeId":5,"people":[{"userId":2,"userName":"ann","nickName":"ANN"}]}]	{"title":"deadline","form":{"amount":12.5},"header":{"flowId":4,"revisionId":4,"flowCode":"flow-DBH2T6OY","flowName":"Test flow","businessKey":"","applyUserId":5,"applyUser":"applicant","applyNickName":"APPLICANT","createTime":"2026-12-25T23:32:15.353Z"},"flowSha256":"b2e823bcf3e956747864995877a5fba06359af8058e4c032283aab28bbdbf3eb"}	\\x799b6d7e1fc2d54eb618232b084c58d7	{"step":1,"status":0,"entry":"FrmFn1wspfJHYNKouzAeXWze45wYLYBc/mQdXUzk6B0=","records":"1rX6zFceey7Rzc/kySIDr+SrW+IB8Pr0c4yE/LFGDUY=","basis":"JJSdlJDtggQ6XFiQTTTWlDMMPTM91N8B2B6QFp/cpjk=","state":"90/0H6UbRMroNzonI9+FFTqvAWwxyda0tQnbk1cq2wc=","keyId":"d023ec0f1ed4ad43","mac":"/5AzFjTPQqsmFeQ9NFXzCCLX2rmNlKJg89rmHNkK0VI=","hash":"WP/E/9Xr6VBrxV2opnWC7TVYnkpZwlMjmjL5FP3oD4k="}
\.


--
-- Data for Name: login_failures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.login_failures (tenant, account, failures, locked_until) FROM stdin;
\.


--
-- Data for Name: logins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logins (tenant, token_hash, user_id, expire_time) FROM stdin;
default	286dd022c633344e167921b79f4b77216e0cdcd9e8117adaa56516c4f056fe24	1	2027-01-01 23:32:13.994371+00
default	1dfca7bbe4457d22319aa94d6c95fe4430d71fb8f380d1ce244dcd4faf282e56	2	2027-01-01 23:32:14.152318+00
default	3b894c1b92798f8ce5fac5a8907ca78bb35389d62c01b5238be486c4f4bc9743	3	2027-01-01 23:32:14.433421+00
default	c3cf4646c8696a7c7004e9848ae029f200c1ddf26500d9480cfa54ba33089054	4	2027-01-01 23:32:14.574225+00
default	fae375d7595e46b2cbad68705c4dd7d44668bc155b2ae47fae9bdd53f3321159	5	2027-01-01 23:32:14.721389+00
\.


--
-- Data for Name: messages; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.messages (tenant, message_id, user_id, kind, instance_id, title, content, buttons, is_read, create_time) FROM stdin;
default	1	2	task	1	{"en":"To approve: running","zh":"待审批：running"}	{"en":"APPLICANT's request (Test flow) waits for you at “A”.","zh":"APPLICANT 的申请（Test flow）在“A”等待你审批。"}	\N	f	2026-12-25 23:32:14.758+00
default	2	3	task	1	{"en":"To approve: running","zh":"待审批：running"}	{"en":"APPLICANT's request (Test flow) waits for you at “B”.","zh":"APPLICANT 的申请（Test flow）在“B”等待你审批。"}	\N	f	2026-12-25 23:32:14.827+00
default	3	4	task	1	{"en":"To approve: running","zh":"待审批：running"}	{"en":"APPLICANT's request (Test flow) waits for you at “B”.","zh":"APPLICANT 的申请（Test flow）在“B”等待你审批。"}	\N	f	2026-12-25 23:32:14.827+00
default	4	2	task	2	{"en":"To approve: suspended","zh":"待审批：suspended"}	{"en":"APPLICANT's request (Test flow) waits for you at “A”.","zh":"APPLICANT 的申请（Test flow）在“A”等待你审批。"}	\N	f	2026-12-25 23:32:14.922+00
default	5	2	task	3	{"en":"To approve: rejected","zh":"待审批：rejected"}	{"en":"APPLICANT's request (Test flow) waits for you at “A”.","zh":"APPLICANT 的申请（Test flow）在“A”等待你审批。"}	\N	f	2026-12-25 23:32:15.016+00
default	6	5	rejected	3	{"en":"Rejected: rejected","zh":"已驳回：rejected"}	{"en":"Your request (Test flow) was rejected. You can change it and resubmit.","zh":"你的申请（Test flow）已被驳回，可修改后重新提交。"}	\N	f	2026-12-25 23:32:15.062+00
default	7	2	task	4	{"en":"To approve: approved","zh":"待审批：approved"}	{"en":"APPLICANT's request (Test flow) waits for you at “A”.","zh":"APPLICANT 的申请（Test flow）在“A”等待你审批。"}	\N	f	2026-12-25 23:32:15.132+00
default	8	5	approved	4	{"en":"Approved: approved","zh":"已通过：approved"}	{"en":"Your request (Test flow) was approved.","zh":"你的申请（Test flow）已通过。"}	\N	f	2026-12-25 23:32:15.178+00
default	9	1	held	5	{"en":"Needs an approver: held","zh":"缺少审批人：held"}	{"en":"APPLICANT's request (Test flow) found nobody to ask at “A”. Reassign that node.","zh":"APPLICANT 的申请（Test flow）在“A”没有审批人，请改派。"}	\N	f	2026-12-25 23:32:15.235+00
default	10	2	task	6	{"en":"To approve: deadline","zh":"待审批：deadline"}	{"en":"APPLICANT's request (Test flow) waits for you at “A”.","zh":"APPLICANT 的申请（Test flow）在“A”等待你审批。"}	\N	f	2026-12-25 23:32:15.353+00
\.


--
-- Data for Name: participants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.participants (tenant, user_id, instance_id, node_id) FROM stdin;
default	5	1	0
default	2	1	1
default	3	1	2
default	4	1	2
default	5	2	0
default	2	2	1
default	5	3	0
default	2	3	1
default	5	4	0
default	2	4	3
default	5	5	0
default	5	6	0
default	2	6	5
\.


--
-- Data for Name: records; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.records (tenant, record_id, instance_id, step, node_id, node_name, task_id, action, operator_id, operator, operator_nick_name, via, opinion, targets, changes, is_timeout, is_system, is_read, ai_summary, create_time, reason, "position", returned_to_id, returned_to_name, agent, summary_of) FROM stdin;
default	1	1	1	\N		\N	0	5	applicant	APPLICANT	api		\N	\N	f	f	f		2026-12-25 23:32:14.758+00			\N		\N	\N
default	2	1	2	1	A	1000001	1	2	ann	ANN	api	同意	\N	\N	f	f	f		2026-12-25 23:32:14.827+00			\N		\N	\N
default	3	1	3	2	B	1000002	1	3	bob	BOB	api		\N	\N	f	f	f		2026-12-25 23:32:14.88+00			\N		\N	\N
default	4	2	1	\N		\N	0	5	applicant	APPLICANT	api		\N	\N	f	f	f		2026-12-25 23:32:14.922+00			\N		\N	\N
default	5	2	2	\N		\N	11	1	admin	Administrator	api		\N	\N	f	f	f		2026-12-25 23:32:14.963+00			\N		\N	\N
default	6	3	1	\N		\N	0	5	applicant	APPLICANT	api		\N	\N	f	f	f		2026-12-25 23:32:15.016+00			\N		\N	\N
default	7	3	2	1	A	3000001	2	2	ann	ANN	api		\N	\N	f	f	f		2026-12-25 23:32:15.062+00			\N		\N	\N
default	8	4	1	\N		\N	0	5	applicant	APPLICANT	api		\N	\N	f	f	f		2026-12-25 23:32:15.132+00			\N		\N	\N
default	9	4	2	3	A	4000001	1	2	ann	ANN	api		\N	\N	f	f	f		2026-12-25 23:32:15.178+00			\N		\N	\N
default	10	5	1	\N		\N	0	5	applicant	APPLICANT	api		\N	\N	f	f	f		2026-12-25 23:32:15.235+00			\N		\N	\N
default	11	6	1	\N		\N	0	5	applicant	APPLICANT	api		\N	\N	f	f	f		2026-12-25 23:32:15.353+00			\N		\N	\N
\.


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.revisions (tenant, revision_id, flow) FROM stdin;
default	1	{"formItems":[{"field":"amount","label":"","type":"number","required":false},{"field":"boss","label":"","type":"user","required":false}],"nodes":[{"nodeId":1,"nodeKey":"n1","flowId":1,"nodeName":"A","nodeType":1,"nodeOrder":0,"approverType":0,"approverId":"2","approverNames":"ann","signType":0,"emptyApproverStrategy":0,"conditionOp":0,"parallelGroup":0,"timeoutHours":0,"timeoutAction":0},{"nodeId":2,"nodeKey":"n2","flowId":1,"nodeName":"B","nodeType":1,"nodeOrder":1,"approverType":0,"approverId":"3,4","approverNames":"bob,cat","signType":1,"emptyApproverStrategy":0,"conditionOp":0,"parallelGroup":0,"timeoutHours":0,"timeoutAction":0}],"nodeLinks":[],"selfApproval":0,"repeatApprover":0}
default	2	{"formItems":[],"nodes":[{"nodeId":3,"nodeKey":"n3","flowId":2,"nodeName":"A","nodeType":1,"nodeOrder":0,"approverType":0,"approverId":"2","approverNames":"ann","signType":0,"emptyApproverStrategy":0,"conditionOp":0,"parallelGroup":0,"timeoutHours":0,"timeoutAction":0}],"nodeLinks":[],"selfApproval":0,"repeatApprover":0}
default	3	{"formItems":[{"field":"amount","label":"","type":"number","required":false},{"field":"boss","label":"","type":"user","required":false}],"nodes":[{"nodeId":4,"nodeKey":"n4","flowId":3,"nodeName":"A","nodeType":1,"nodeOrder":0,"approverType":3,"approverId":"boss","approverNames":"","signType":0,"emptyApproverStrategy":2,"conditionOp":0,"parallelGroup":0,"timeoutHours":0,"timeoutAction":0}],"nodeLinks":[],"selfApproval":0,"repeatApprover":0}
default	4	{"formItems":[{"field":"amount","label":"","type":"number","required":false},{"field":"boss","label":"","type":"user","required":false}],"nodes":[{"nodeId":5,"nodeKey":"n5","flowId":4,"nodeName":"A","nodeType":1,"nodeOrder":0,"approverType":0,"approverId":"2","approverNames":"ann","signType":0,"emptyApproverStrategy":0,"conditionOp":0,"parallelGroup":0,"timeoutHours":0.008333333333333333,"timeoutAction":1,"enterWebhookId":1}],"nodeLinks":[],"selfApproval":0,"repeatApprover":0}
\.


--
-- Data for Name: roles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.roles (tenant, role_id, role_key, role_name, permissions, create_time) FROM stdin;
default	1	admin	Administrator	{}	2026-12-25 23:32:12.756111+00
default	2	member	Member	{}	2026-12-25 23:32:12.756111+00
\.


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schedules (tenant, id, definition_id, flow_code, name, cron_expression, timezone, initiator_id, title_template, form_data, status, deleted, revision, synced_revision, create_time) FROM stdin;
default	1	1	flow-AVGXEFMR	Report	0 9 1 1 *	Asia/Shanghai	5	scheduled	{}	enabled	f	1	1	2026-12-25 23:32:15.270521+00
\.


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tasks (tenant, task_id, instance_id, round, visit_id, node_id, node_name, task_type, status, assignee_id, assignee, assignee_nick_name, delegate_id, delegate_name, handler_id, action, opinion, is_read, deadline_time, handle_time, create_time) FROM stdin;
default	1000001	1	1	1	1	A	0	1	2	ann	ANN	\N		2	1	同意	t	\N	2026-12-25 23:32:14.827+00	2026-12-25 23:32:14.758+00
default	1000003	1	1	2	2	B	0	0	4	cat	CAT	\N		\N	\N		f	\N	\N	2026-12-25 23:32:14.827+00
default	1000002	1	1	2	2	B	0	1	3	bob	BOB	\N		3	1		t	\N	2026-12-25 23:32:14.88+00	2026-12-25 23:32:14.827+00
default	2000001	2	1	1	1	A	0	0	2	ann	ANN	\N		\N	\N		f	\N	\N	2026-12-25 23:32:14.922+00
default	3000001	3	1	1	1	A	0	1	2	ann	ANN	\N		2	2		t	\N	2026-12-25 23:32:15.062+00	2026-12-25 23:32:15.016+00
default	4000001	4	1	1	3	A	0	1	2	ann	ANN	\N		2	1		t	\N	2026-12-25 23:32:15.178+00	2026-12-25 23:32:15.132+00
default	6000001	6	1	1	5	A	0	0	2	ann	ANN	\N		\N	\N		f	2026-12-25 23:32:45.353+00	\N	2026-12-25 23:32:15.353+00
\.


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tenants (tenant, name, create_time) FROM stdin;
default	Default	2026-12-25 23:32:12.756111+00
\.


--
-- Data for Name: user_roles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.user_roles (tenant, user_id, role_id) FROM stdin;
default	1	1
\.


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.users (tenant, user_id, user_name, nick_name, password_hash, email, language, dept_id, leader_id, status, deleted, create_time) FROM stdin;
default	1	admin	Administrator	$argon2id$v=19$m=19456,t=2,p=1$dtFfRFfNoqIwPdamzg9RNw$S9t0dSEYQFfWz+qZ6YUgeq8Ul28E0c8Pm6sXvHoA41I			\N	\N	0	f	2026-12-25 23:32:12.756111+00
default	2	ann	ANN	$argon2id$v=19$m=19456,t=2,p=1$2FUWIZou81U2opri3Pilxw$BfJ4qmhuE82u2FPQlitn0fP2d86IvYamPgH6Q2UKfU0			\N	\N	0	f	2026-12-25 23:32:14.098007+00
default	3	bob	BOB	$argon2id$v=19$m=19456,t=2,p=1$CzTgNGvoyJ9/iTLQcYuuIA$mPj+kaG0OhyZB4vDhc6CvrqAedpPXGgRHcfO/5lzsnE			\N	\N	0	f	2026-12-25 23:32:14.340836+00
default	4	cat	CAT	$argon2id$v=19$m=19456,t=2,p=1$1saXGw5XGBrFa8cqUIbuww$KDQu7Z0LYjokmEApCuVU+UtfYZfYBr3LflwE8RMYUm8			\N	\N	0	f	2026-12-25 23:32:14.5107+00
default	5	applicant	APPLICANT	$argon2id$v=19$m=19456,t=2,p=1$bbrPWdFEM2Hm2lFUt0o85Q$6sia5LqrtxqahsbBMmmr/qPDhW79S1Fs1ay6GVoRmxE			\N	\N	0	f	2026-12-25 23:32:14.657363+00
\.


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhooks (tenant, webhook_id, name, url, enabled, secret, create_time) FROM stdin;
default	1	Endpoint	http://127.0.0.1:44005	t	whsec_esPY04Q7W8R5+lrU36mdgdTM+dq2vUF/cMUHQC4iPI8=	2026-12-25 23:32:15.307531+00
\.


--
-- Data for Name: workflow_job_effects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workflow_job_effects (tenant, job_id, effect, create_time) FROM stdin;
\.


--
-- Data for Name: workflow_job_executions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workflow_job_executions (tenant, job_id, attempt, status, http_status, response, error, start_time, send_time, end_time) FROM stdin;
default	1	1	failed	500	got 	{"en":"The receiver answered HTTP 500.","zh":"对方返回 HTTP 500。"}	2026-12-25 23:32:15.443645+00	2026-12-25 23:32:15.448007+00	2026-12-25 23:32:15.451063+00
\.


--
-- Data for Name: workflow_job_inputs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workflow_job_inputs (tenant, input_id, body) FROM stdin;
default	1	{"instanceId":6,"flowId":4,"flowName":"Test flow","title":"deadline","status":0,"applicant":{"userId":5,"userName":"applicant","nickName":"APPLICANT"},"form":{"amount":12.5},"time":"2026-12-25T23:32:15.353Z"}
\.


--
-- Data for Name: workflow_jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workflow_jobs (tenant, id, kind, status, batch, lane, event_id, "position", input_id, spec, instance_id, webhook_id, rule_id, schedule_id, name, trigger, action_index, action_type, planned_at, attempts, max_attempts, in_attempt, next_retry_at, uncertain, error, target_instance_id, create_time, update_time) FROM stdin;
default	1	node_webhook	pending	JOW7OZR72VYQMZKDMP37LYWUF4	webhook/1	evt_3XZYSGPAYJS5BOQ56ANL2VOQGA	0	1	{"nodeId":5,"nodeName":"A"}	6	1	\N	\N	Endpoint	node.enter	0		\N	1	5	f	2026-12-25 23:32:23.451747+00	f	{"en":"The receiver answered HTTP 500.","zh":"对方返回 HTTP 500。"}	\N	2026-12-25 23:32:15.365881+00	2026-12-25 23:32:15.451063+00
\.


--
-- Name: audit_keys_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_keys_number_seq', 1, true);


--
-- Name: automations_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.automations_id_seq', 1, false);


--
-- Name: away_rules_away_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.away_rules_away_id_seq', 1, false);


--
-- Name: bun_migration_locks_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.bun_migration_locks_id_seq', 1, false);


--
-- Name: bun_migrations_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.bun_migrations_id_seq', 20, true);


--
-- Name: calendars_calendar_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.calendars_calendar_id_seq', 1, false);


--
-- Name: changes_change_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.changes_change_id_seq', 12, true);


--
-- Name: comments_comment_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.comments_comment_id_seq', 1, false);


--
-- Name: definitions_flow_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.definitions_flow_id_seq', 4, true);


--
-- Name: depts_dept_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.depts_dept_id_seq', 1, false);


--
-- Name: files_file_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.files_file_id_seq', 1, true);


--
-- Name: form_templates_form_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.form_templates_form_id_seq', 1, false);


--
-- Name: instance_ids; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.instance_ids', 6, true);


--
-- Name: messages_message_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.messages_message_id_seq', 10, true);


--
-- Name: node_ids; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.node_ids', 5, true);


--
-- Name: records_record_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.records_record_id_seq', 11, true);


--
-- Name: revisions_revision_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.revisions_revision_id_seq', 4, true);


--
-- Name: roles_role_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.roles_role_id_seq', 2, true);


--
-- Name: schedules_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.schedules_id_seq', 1, true);


--
-- Name: users_user_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.users_user_id_seq', 5, true);


--
-- Name: webhooks_webhook_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.webhooks_webhook_id_seq', 1, true);


--
-- Name: workflow_job_inputs_input_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.workflow_job_inputs_input_id_seq', 1, true);


--
-- Name: workflow_jobs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.workflow_jobs_id_seq', 1, true);


--
-- Name: ai_answers ai_answers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ai_answers
    ADD CONSTRAINT ai_answers_pkey PRIMARY KEY (tenant, digest);


--
-- Name: ai_usage ai_usage_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ai_usage
    ADD CONSTRAINT ai_usage_pkey PRIMARY KEY (tenant, user_id);


--
-- Name: api_keys api_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (tenant, key_id);


--
-- Name: api_keys api_keys_tenant_token_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_tenant_token_hash_key UNIQUE (tenant, token_hash);


--
-- Name: audit_keys audit_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit_keys
    ADD CONSTRAINT audit_keys_pkey PRIMARY KEY (number);


--
-- Name: automations automations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.automations
    ADD CONSTRAINT automations_pkey PRIMARY KEY (tenant, id);


--
-- Name: away_rules away_rules_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.away_rules
    ADD CONSTRAINT away_rules_pkey PRIMARY KEY (tenant, away_id);


--
-- Name: bun_migration_locks bun_migration_locks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bun_migration_locks
    ADD CONSTRAINT bun_migration_locks_pkey PRIMARY KEY (id);


--
-- Name: bun_migration_locks bun_migration_locks_table_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bun_migration_locks
    ADD CONSTRAINT bun_migration_locks_table_name_key UNIQUE (table_name);


--
-- Name: bun_migrations bun_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bun_migrations
    ADD CONSTRAINT bun_migrations_pkey PRIMARY KEY (id);


--
-- Name: calendars calendars_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.calendars
    ADD CONSTRAINT calendars_pkey PRIMARY KEY (tenant, calendar_id);


--
-- Name: changes changes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (tenant, change_id);


--
-- Name: commands commands_once; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.commands
    ADD CONSTRAINT commands_once PRIMARY KEY (tenant, command_id);


--
-- Name: comments comments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.comments
    ADD CONSTRAINT comments_pkey PRIMARY KEY (tenant, comment_id);


--
-- Name: definitions definitions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT definitions_pkey PRIMARY KEY (tenant, flow_id);


--
-- Name: depts depts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.depts
    ADD CONSTRAINT depts_pkey PRIMARY KEY (tenant, dept_id);


--
-- Name: files files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (tenant, file_id);


--
-- Name: form_templates form_templates_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.form_templates
    ADD CONSTRAINT form_templates_pkey PRIMARY KEY (tenant, form_id);


--
-- Name: identities identities_one_per_user; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_one_per_user UNIQUE (tenant, user_id, issuer);


--
-- Name: identities identities_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (tenant, issuer, subject);


--
-- Name: instance_files instance_files_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.instance_files
    ADD CONSTRAINT instance_files_pkey PRIMARY KEY (tenant, file_id, instance_id, field);


--
-- Name: instances instances_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.instances
    ADD CONSTRAINT instances_pkey PRIMARY KEY (tenant, instance_id);


--
-- Name: journal journal_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (tenant, instance_id, step);


--
-- Name: login_failures login_failures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.login_failures
    ADD CONSTRAINT login_failures_pkey PRIMARY KEY (tenant, account);


--
-- Name: logins logins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_pkey PRIMARY KEY (tenant, token_hash);


--
-- Name: messages messages_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (tenant, message_id);


--
-- Name: participants participants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.participants
    ADD CONSTRAINT participants_pkey PRIMARY KEY (tenant, user_id, instance_id, node_id);


--
-- Name: records records_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (tenant, record_id);


--
-- Name: revisions revisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (tenant, revision_id);


--
-- Name: roles roles_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.roles
    ADD CONSTRAINT roles_pkey PRIMARY KEY (tenant, role_id);


--
-- Name: schedules schedules_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (tenant, id);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (tenant, task_id);


--
-- Name: tenants tenants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (tenant);


--
-- Name: user_roles user_roles_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.user_roles
    ADD CONSTRAINT user_roles_pkey PRIMARY KEY (tenant, user_id, role_id);


--
-- Name: users users_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (tenant, user_id);


--
-- Name: webhooks webhooks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (tenant, webhook_id);


--
-- Name: workflow_job_effects workflow_job_effects_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_job_effects
    ADD CONSTRAINT workflow_job_effects_pkey PRIMARY KEY (tenant, job_id, effect);


--
-- Name: workflow_job_executions workflow_job_executions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_job_executions
    ADD CONSTRAINT workflow_job_executions_pkey PRIMARY KEY (tenant, job_id, attempt);


--
-- Name: workflow_job_inputs workflow_job_inputs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_job_inputs
    ADD CONSTRAINT workflow_job_inputs_pkey PRIMARY KEY (tenant, input_id);


--
-- Name: workflow_jobs workflow_jobs_once_per_event; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_jobs
    ADD CONSTRAINT workflow_jobs_once_per_event UNIQUE (tenant, event_id, "position");


--
-- Name: workflow_jobs workflow_jobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_jobs
    ADD CONSTRAINT workflow_jobs_pkey PRIMARY KEY (tenant, id);


--
-- Name: ai_answers_by_age; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ai_answers_by_age ON public.ai_answers USING btree (tenant, create_time);


--
-- Name: automations_by_flow; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX automations_by_flow ON public.automations USING btree (tenant, flow_code, trigger);


--
-- Name: away_rules_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX away_rules_by_user ON public.away_rules USING btree (tenant, user_id, end_time);


--
-- Name: bun_migrations_name_unique; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX bun_migrations_name_unique ON public.bun_migrations USING btree (name);


--
-- Name: comments_by_instance; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX comments_by_instance ON public.comments USING btree (tenant, instance_id, comment_id);


--
-- Name: definitions_one_current; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX definitions_one_current ON public.definitions USING btree (tenant, flow_code) WHERE ((status = 1) AND (is_draft = 0) AND (is_delete = 0));


--
-- Name: definitions_version_unique; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX definitions_version_unique ON public.definitions USING btree (tenant, flow_code, version) WHERE (is_delete = 0);


--
-- Name: definitions_with_viewers; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX definitions_with_viewers ON public.definitions USING btree (tenant) WHERE (viewers IS NOT NULL);


--
-- Name: instance_files_by_instance; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX instance_files_by_instance ON public.instance_files USING btree (tenant, instance_id);


--
-- Name: instances_by_applicant; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX instances_by_applicant ON public.instances USING btree (tenant, apply_user_id, instance_id) INCLUDE (status);


--
-- Name: instances_by_business_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX instances_by_business_key ON public.instances USING btree (tenant, business_key) WHERE (business_key <> ''::text);


--
-- Name: instances_by_flow; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX instances_by_flow ON public.instances USING btree (tenant, flow_id, instance_id);


--
-- Name: instances_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX instances_due ON public.instances USING btree (tenant, due_time) WHERE (due_time IS NOT NULL);


--
-- Name: instances_halted; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX instances_halted ON public.instances USING btree (tenant, instance_id) WHERE (held OR (status = 4));


--
-- Name: instances_live; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX instances_live ON public.instances USING btree (tenant, instance_id) WHERE (status = ANY (ARRAY[0, 4]));


--
-- Name: instances_one_live_per_business_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX instances_one_live_per_business_key ON public.instances USING btree (tenant, flow_code, business_key) WHERE ((form_type = 'external'::text) AND (status = ANY (ARRAY[0, 4])));


--
-- Name: instances_unacknowledged; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX instances_unacknowledged ON public.instances USING btree (tenant, instance_id) WHERE (NOT acknowledged);


--
-- Name: logins_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX logins_by_user ON public.logins USING btree (tenant, user_id);


--
-- Name: messages_by_user; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX messages_by_user ON public.messages USING btree (tenant, user_id, message_id);


--
-- Name: messages_unread; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX messages_unread ON public.messages USING btree (tenant, user_id) WHERE (NOT is_read);


--
-- Name: records_by_instance; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX records_by_instance ON public.records USING btree (tenant, instance_id, record_id);


--
-- Name: records_cc; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX records_cc ON public.records USING btree (tenant, operator_id, record_id) WHERE (action = 7);


--
-- Name: records_one_summary; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX records_one_summary ON public.records USING btree (tenant, summary_of) WHERE (summary_of IS NOT NULL);


--
-- Name: roles_key_unique; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX roles_key_unique ON public.roles USING btree (tenant, lower(role_key));


--
-- Name: tasks_by_instance; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_by_instance ON public.tasks USING btree (tenant, instance_id, task_id);


--
-- Name: tasks_delegated; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_delegated ON public.tasks USING btree (tenant, delegate_id) WHERE ((status = ANY (ARRAY[0, 3])) AND (delegate_id IS NOT NULL));


--
-- Name: tasks_done; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_done ON public.tasks USING btree (tenant, assignee_id, handle_time) WHERE (status = 1);


--
-- Name: tasks_done_as_delegate; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_done_as_delegate ON public.tasks USING btree (tenant, handler_id) WHERE ((status = 1) AND (handler_id <> assignee_id));


--
-- Name: tasks_open; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_open ON public.tasks USING btree (tenant, assignee_id) WHERE (status = ANY (ARRAY[0, 3]));


--
-- Name: tasks_with_deadline; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tasks_with_deadline ON public.tasks USING btree (deadline_time) INCLUDE (tenant, instance_id) WHERE ((status = 0) AND (deadline_time IS NOT NULL));


--
-- Name: user_roles_by_role; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX user_roles_by_role ON public.user_roles USING btree (tenant, role_id, user_id);


--
-- Name: users_by_dept; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX users_by_dept ON public.users USING btree (dept_id, tenant);


--
-- Name: users_name_unique; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX users_name_unique ON public.users USING btree (tenant, lower(user_name)) WHERE (NOT deleted);


--
-- Name: workflow_jobs_by_instance; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflow_jobs_by_instance ON public.workflow_jobs USING btree (tenant, instance_id);


--
-- Name: workflow_jobs_by_rule; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflow_jobs_by_rule ON public.workflow_jobs USING btree (tenant, rule_id, id) WHERE (rule_id IS NOT NULL);


--
-- Name: workflow_jobs_by_schedule; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflow_jobs_by_schedule ON public.workflow_jobs USING btree (tenant, schedule_id, id) WHERE (schedule_id IS NOT NULL);


--
-- Name: workflow_jobs_by_webhook; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflow_jobs_by_webhook ON public.workflow_jobs USING btree (tenant, webhook_id, id) WHERE (webhook_id IS NOT NULL);


--
-- Name: workflow_jobs_dead; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflow_jobs_dead ON public.workflow_jobs USING btree (tenant, id) WHERE (status = 'dead'::text);


--
-- Name: workflow_jobs_unfinished; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX workflow_jobs_unfinished ON public.workflow_jobs USING btree (tenant, batch) WHERE ((status = 'pending'::text) OR in_attempt);


--
-- Name: api_keys log_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_delete AFTER DELETE ON public.api_keys REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('api_key', 'key_id', 'name', 'name, permissions, expire_time AS "expireTime", revoke_time AS "revokeTime"');


--
-- Name: definitions log_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_delete AFTER DELETE ON public.definitions REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('definition', 'flow_id', 'flow_name', 'flow_code AS "flowCode", version, flow_name AS "flowName", description, form_type AS "formType",
            status, is_draft AS "isDraft", is_delete = 1 AS deleted, revision_id AS "revisionId", start_scope AS "startScope", viewers');


--
-- Name: depts log_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_delete AFTER DELETE ON public.depts REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('dept', 'dept_id', 'dept_name', 'dept_name AS "deptName", parent_id AS "parentId", leader_ids AS "leaderIds"');


--
-- Name: roles log_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_delete AFTER DELETE ON public.roles REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('role', 'role_id', 'role_name', 'role_key AS "roleKey", role_name AS "roleName", permissions');


--
-- Name: user_roles log_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_delete AFTER DELETE ON public.user_roles REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('user_role', 'user_id', 'text ''''', 'role_id AS "roleId"');


--
-- Name: users log_delete; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_delete AFTER DELETE ON public.users REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('user', 'user_id', 'user_name', 'user_name AS "userName", nick_name AS "nickName", email, dept_id AS "deptId", leader_id AS "leaderId",
            status, deleted, password_hash AS password');


--
-- Name: api_keys log_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_insert AFTER INSERT ON public.api_keys REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('api_key', 'key_id', 'name', 'name, permissions, expire_time AS "expireTime", revoke_time AS "revokeTime"');


--
-- Name: definitions log_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_insert AFTER INSERT ON public.definitions REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('definition', 'flow_id', 'flow_name', 'flow_code AS "flowCode", version, flow_name AS "flowName", description, form_type AS "formType",
            status, is_draft AS "isDraft", is_delete = 1 AS deleted, revision_id AS "revisionId", start_scope AS "startScope", viewers');


--
-- Name: depts log_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_insert AFTER INSERT ON public.depts REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('dept', 'dept_id', 'dept_name', 'dept_name AS "deptName", parent_id AS "parentId", leader_ids AS "leaderIds"');


--
-- Name: roles log_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_insert AFTER INSERT ON public.roles REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('role', 'role_id', 'role_name', 'role_key AS "roleKey", role_name AS "roleName", permissions');


--
-- Name: user_roles log_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_insert AFTER INSERT ON public.user_roles REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('user_role', 'user_id', 'text ''''', 'role_id AS "roleId"');


--
-- Name: users log_insert; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_insert AFTER INSERT ON public.users REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('user', 'user_id', 'user_name', 'user_name AS "userName", nick_name AS "nickName", email, dept_id AS "deptId", leader_id AS "leaderId",
            status, deleted, password_hash AS password');


--
-- Name: api_keys log_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_update AFTER UPDATE ON public.api_keys REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('api_key', 'key_id', 'name', 'name, permissions, expire_time AS "expireTime", revoke_time AS "revokeTime"');


--
-- Name: definitions log_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_update AFTER UPDATE ON public.definitions REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('definition', 'flow_id', 'flow_name', 'flow_code AS "flowCode", version, flow_name AS "flowName", description, form_type AS "formType",
            status, is_draft AS "isDraft", is_delete = 1 AS deleted, revision_id AS "revisionId", start_scope AS "startScope", viewers');


--
-- Name: depts log_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_update AFTER UPDATE ON public.depts REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('dept', 'dept_id', 'dept_name', 'dept_name AS "deptName", parent_id AS "parentId", leader_ids AS "leaderIds"');


--
-- Name: roles log_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_update AFTER UPDATE ON public.roles REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('role', 'role_id', 'role_name', 'role_key AS "roleKey", role_name AS "roleName", permissions');


--
-- Name: user_roles log_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_update AFTER UPDATE ON public.user_roles REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('user_role', 'user_id', 'text ''''', 'role_id AS "roleId"');


--
-- Name: users log_update; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER log_update AFTER UPDATE ON public.users REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION public.log_changes('user', 'user_id', 'user_name', 'user_name AS "userName", nick_name AS "nickName", email, dept_id AS "deptId", leader_id AS "leaderId",
            status, deleted, password_hash AS password');


--
-- Name: ai_answers ai_answers_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ai_answers
    ADD CONSTRAINT ai_answers_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(tenant);


--
-- Name: ai_usage ai_usage_tenant_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.ai_usage
    ADD CONSTRAINT ai_usage_tenant_user_id_fkey FOREIGN KEY (tenant, user_id) REFERENCES public.users(tenant, user_id);


--
-- Name: api_keys api_keys_tenant_key_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_tenant_key_id_fkey FOREIGN KEY (tenant, key_id) REFERENCES public.users(tenant, user_id);


--
-- Name: api_keys api_keys_tenant_maker_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_tenant_maker_id_fkey FOREIGN KEY (tenant, maker_id) REFERENCES public.users(tenant, user_id);


--
-- Name: automations automations_tenant_definition_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.automations
    ADD CONSTRAINT automations_tenant_definition_id_fkey FOREIGN KEY (tenant, definition_id) REFERENCES public.definitions(tenant, flow_id);


--
-- Name: away_rules away_rules_tenant_delegate_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.away_rules
    ADD CONSTRAINT away_rules_tenant_delegate_id_fkey FOREIGN KEY (tenant, delegate_id) REFERENCES public.users(tenant, user_id);


--
-- Name: away_rules away_rules_tenant_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.away_rules
    ADD CONSTRAINT away_rules_tenant_user_id_fkey FOREIGN KEY (tenant, user_id) REFERENCES public.users(tenant, user_id);


--
-- Name: calendars calendars_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.calendars
    ADD CONSTRAINT calendars_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(tenant);


--
-- Name: comments comments_tenant_instance_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.comments
    ADD CONSTRAINT comments_tenant_instance_id_fkey FOREIGN KEY (tenant, instance_id) REFERENCES public.instances(tenant, instance_id);


--
-- Name: definitions definitions_revision; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT definitions_revision FOREIGN KEY (tenant, revision_id) REFERENCES public.revisions(tenant, revision_id);


--
-- Name: definitions definitions_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT definitions_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(tenant);


--
-- Name: depts depts_parent; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.depts
    ADD CONSTRAINT depts_parent FOREIGN KEY (tenant, parent_id) REFERENCES public.depts(tenant, dept_id);


--
-- Name: depts depts_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.depts
    ADD CONSTRAINT depts_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(tenant);


--
-- Name: files files_tenant_uploader_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_tenant_uploader_id_fkey FOREIGN KEY (tenant, uploader_id) REFERENCES public.users(tenant, user_id);


--
-- Name: form_templates form_templates_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.form_templates
    ADD CONSTRAINT form_templates_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(tenant);


--
-- Name: identities identities_tenant_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_tenant_user_id_fkey FOREIGN KEY (tenant, user_id) REFERENCES public.users(tenant, user_id);


--
-- Name: instance_files instance_files_tenant_file_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.instance_files
    ADD CONSTRAINT instance_files_tenant_file_id_fkey FOREIGN KEY (tenant, file_id) REFERENCES public.files(tenant, file_id);


--
-- Name: instance_files instance_files_tenant_instance_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.instance_files
    ADD CONSTRAINT instance_files_tenant_instance_id_fkey FOREIGN KEY (tenant, instance_id) REFERENCES public.instances(tenant, instance_id);


--
-- Name: instances instances_tenant_flow_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.instances
    ADD CONSTRAINT instances_tenant_flow_id_fkey FOREIGN KEY (tenant, flow_id) REFERENCES public.definitions(tenant, flow_id);


--
-- Name: instances instances_tenant_revision_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.instances
    ADD CONSTRAINT instances_tenant_revision_id_fkey FOREIGN KEY (tenant, revision_id) REFERENCES public.revisions(tenant, revision_id);


--
-- Name: journal journal_tenant_instance_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_tenant_instance_id_fkey FOREIGN KEY (tenant, instance_id) REFERENCES public.instances(tenant, instance_id);


--
-- Name: logins logins_tenant_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logins
    ADD CONSTRAINT logins_tenant_user_id_fkey FOREIGN KEY (tenant, user_id) REFERENCES public.users(tenant, user_id);


--
-- Name: participants participants_tenant_instance_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.participants
    ADD CONSTRAINT participants_tenant_instance_id_fkey FOREIGN KEY (tenant, instance_id) REFERENCES public.instances(tenant, instance_id);


--
-- Name: records records_summary_of; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_summary_of FOREIGN KEY (tenant, summary_of) REFERENCES public.records(tenant, record_id) ON DELETE CASCADE;


--
-- Name: records records_tenant_instance_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_tenant_instance_id_fkey FOREIGN KEY (tenant, instance_id) REFERENCES public.instances(tenant, instance_id);


--
-- Name: revisions revisions_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(tenant);


--
-- Name: roles roles_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.roles
    ADD CONSTRAINT roles_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(tenant);


--
-- Name: schedules schedules_tenant_definition_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_tenant_definition_id_fkey FOREIGN KEY (tenant, definition_id) REFERENCES public.definitions(tenant, flow_id);


--
-- Name: schedules schedules_tenant_initiator_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_tenant_initiator_id_fkey FOREIGN KEY (tenant, initiator_id) REFERENCES public.users(tenant, user_id);


--
-- Name: tasks tasks_tenant_instance_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_tenant_instance_id_fkey FOREIGN KEY (tenant, instance_id) REFERENCES public.instances(tenant, instance_id);


--
-- Name: user_roles user_roles_tenant_role_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.user_roles
    ADD CONSTRAINT user_roles_tenant_role_id_fkey FOREIGN KEY (tenant, role_id) REFERENCES public.roles(tenant, role_id) ON DELETE CASCADE;


--
-- Name: user_roles user_roles_tenant_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.user_roles
    ADD CONSTRAINT user_roles_tenant_user_id_fkey FOREIGN KEY (tenant, user_id) REFERENCES public.users(tenant, user_id);


--
-- Name: users users_dept; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_dept FOREIGN KEY (tenant, dept_id) REFERENCES public.depts(tenant, dept_id);


--
-- Name: users users_leader; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_leader FOREIGN KEY (tenant, leader_id) REFERENCES public.users(tenant, user_id);


--
-- Name: users users_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(tenant);


--
-- Name: webhooks webhooks_tenant_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_tenant_fkey FOREIGN KEY (tenant) REFERENCES public.tenants(tenant);


--
-- Name: workflow_job_effects workflow_job_effects_tenant_job_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_job_effects
    ADD CONSTRAINT workflow_job_effects_tenant_job_id_fkey FOREIGN KEY (tenant, job_id) REFERENCES public.workflow_jobs(tenant, id);


--
-- Name: workflow_job_executions workflow_job_executions_tenant_job_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_job_executions
    ADD CONSTRAINT workflow_job_executions_tenant_job_id_fkey FOREIGN KEY (tenant, job_id) REFERENCES public.workflow_jobs(tenant, id);


--
-- Name: workflow_jobs workflow_jobs_tenant_input_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workflow_jobs
    ADD CONSTRAINT workflow_jobs_tenant_input_id_fkey FOREIGN KEY (tenant, input_id) REFERENCES public.workflow_job_inputs(tenant, input_id);


--
-- PostgreSQL database dump complete
--


