CREATE SEQUENCE instance_ids;

-- The state is the engine's. The columns beside it repeat what lists and the sweep filter by.
CREATE TABLE instances (
    tenant           text NOT NULL,
    instance_id      bigint NOT NULL,
    flow_id          bigint NOT NULL,
    revision_id      bigint NOT NULL,
    flow_code        text NOT NULL,
    flow_name        text NOT NULL,
    form_type        text NOT NULL,
    title            text NOT NULL,
    business_key     text NOT NULL,
    apply_user_id    bigint NOT NULL,
    apply_user       text NOT NULL,
    apply_nick_name  text NOT NULL,
    status           smallint NOT NULL,
    current_node_ids bigint[] NOT NULL,
    held             boolean NOT NULL,
    due_time         timestamptz,
    state            json NOT NULL,
    -- The token of the journal's last step. A commit must name it.
    head             text NOT NULL,
    step_count       integer NOT NULL,
    -- How many automatic starts led to this one.
    depth            integer NOT NULL,
    -- False until the caller of the last step has heard that Temporal recorded it.
    acknowledged     boolean NOT NULL,
    create_time      timestamptz NOT NULL,
    update_time      timestamptz NOT NULL,
    end_time         timestamptz,
    PRIMARY KEY (tenant, instance_id),
    FOREIGN KEY (tenant, flow_id) REFERENCES definitions,
    FOREIGN KEY (tenant, revision_id) REFERENCES revisions,
    CONSTRAINT instances_status CHECK (status BETWEEN 0 AND 5),
    CONSTRAINT instances_live_wait_somewhere CHECK ((status IN (0, 4)) = (current_node_ids <> '{}')),
    CONSTRAINT instances_ended_have_end_time CHECK ((status IN (0, 4)) = (end_time IS NULL))
);
CREATE INDEX instances_by_applicant ON instances (tenant, apply_user_id, instance_id) INCLUDE (status);
CREATE INDEX instances_by_flow ON instances (tenant, flow_id, instance_id);
CREATE INDEX instances_by_business_key ON instances (tenant, business_key) WHERE business_key <> '';
CREATE INDEX instances_live ON instances (tenant, instance_id) WHERE status IN (0, 4);
CREATE INDEX instances_unacknowledged ON instances (tenant, instance_id) WHERE NOT acknowledged;
CREATE INDEX instances_due ON instances (tenant, due_time) WHERE due_time IS NOT NULL;
CREATE UNIQUE INDEX instances_one_live_per_business_key ON instances (tenant, flow_code, business_key)
    WHERE form_type = 'external' AND status IN (0, 4);

-- Every command that took effect, with its reply. The key is what makes a command count once.
CREATE TABLE commands (
    tenant      text NOT NULL,
    command_id  text NOT NULL,
    fingerprint text NOT NULL,
    reply       json,
    create_time timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT commands_once PRIMARY KEY (tenant, command_id)
);

CREATE TABLE journal (
    tenant      text NOT NULL,
    instance_id bigint NOT NULL,
    step        integer NOT NULL,
    head        text NOT NULL,
    command_id  text NOT NULL,
    command     json NOT NULL,
    events      json NOT NULL,
    create_time timestamptz NOT NULL,
    PRIMARY KEY (tenant, instance_id, step),
    FOREIGN KEY (tenant, instance_id) REFERENCES instances
);

CREATE TABLE tasks (
    tenant             text NOT NULL,
    task_id            bigint NOT NULL,
    instance_id        bigint NOT NULL,
    round              integer NOT NULL,
    visit_id           integer NOT NULL,
    node_id            bigint NOT NULL,
    node_name          text NOT NULL,
    task_type          smallint NOT NULL,
    status             smallint NOT NULL,
    assignee_id        bigint NOT NULL,
    assignee           text NOT NULL,
    assignee_nick_name text NOT NULL,
    delegate_id        bigint,
    delegate_name      text NOT NULL,
    handler_id         bigint,
    action             smallint,
    opinion            text NOT NULL,
    is_read            boolean NOT NULL,
    deadline_time      timestamptz,
    handle_time        timestamptz,
    create_time        timestamptz NOT NULL,
    PRIMARY KEY (tenant, task_id),
    FOREIGN KEY (tenant, instance_id) REFERENCES instances,
    CONSTRAINT tasks_status CHECK (status BETWEEN 0 AND 3),
    CONSTRAINT tasks_done_have_a_vote CHECK ((status = 1) = (action IS NOT NULL))
);
CREATE INDEX tasks_by_instance ON tasks (tenant, instance_id, task_id);
CREATE INDEX tasks_open ON tasks (tenant, assignee_id) WHERE status IN (0, 3);
CREATE INDEX tasks_delegated ON tasks (tenant, delegate_id) WHERE status IN (0, 3) AND delegate_id IS NOT NULL;
CREATE INDEX tasks_done ON tasks (tenant, assignee_id, handle_time) WHERE status = 1;
CREATE INDEX tasks_done_as_delegate ON tasks (tenant, handler_id) WHERE status = 1 AND handler_id <> assignee_id;

-- Who may see an instance, and through which nodes' field permissions. Node 0 is the applicant's.
CREATE TABLE participants (
    tenant      text NOT NULL,
    user_id     bigint NOT NULL,
    instance_id bigint NOT NULL,
    node_id     bigint NOT NULL,
    PRIMARY KEY (tenant, user_id, instance_id, node_id),
    FOREIGN KEY (tenant, instance_id) REFERENCES instances
);

CREATE TABLE records (
    tenant             text NOT NULL,
    record_id          bigint GENERATED BY DEFAULT AS IDENTITY,
    instance_id        bigint NOT NULL,
    step               integer NOT NULL,
    node_id            bigint,
    node_name          text NOT NULL,
    task_id            bigint,
    action             smallint NOT NULL,
    operator_id        bigint,
    operator           text NOT NULL,
    operator_nick_name text NOT NULL,
    via                text NOT NULL,
    opinion            text NOT NULL,
    targets            json,
    changes            json,
    is_timeout         boolean NOT NULL,
    is_system          boolean NOT NULL,
    is_read            boolean NOT NULL,
    ai_summary         text NOT NULL,
    create_time        timestamptz NOT NULL,
    PRIMARY KEY (tenant, record_id),
    FOREIGN KEY (tenant, instance_id) REFERENCES instances
);
CREATE INDEX records_by_instance ON records (tenant, instance_id, record_id);
CREATE INDEX records_cc ON records (tenant, operator_id, record_id) WHERE action = 7;

CREATE TABLE comments (
    tenant      text NOT NULL,
    comment_id  bigint GENERATED BY DEFAULT AS IDENTITY,
    instance_id bigint NOT NULL,
    user_id     bigint NOT NULL,
    user_name   text NOT NULL,
    nick_name   text NOT NULL,
    comment     text NOT NULL,
    create_time timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, comment_id),
    FOREIGN KEY (tenant, instance_id) REFERENCES instances
);
CREATE INDEX comments_by_instance ON comments (tenant, instance_id, comment_id);

-- Title and content hold both languages, so each reader gets their own.
CREATE TABLE messages (
    tenant      text NOT NULL,
    message_id  bigint GENERATED BY DEFAULT AS IDENTITY,
    user_id     bigint NOT NULL,
    kind        text NOT NULL,
    instance_id bigint,
    title       json NOT NULL,
    content     json NOT NULL,
    buttons     json,
    is_read     boolean NOT NULL DEFAULT false,
    create_time timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, message_id)
);
CREATE INDEX messages_by_user ON messages (tenant, user_id, message_id);
CREATE INDEX messages_unread ON messages (tenant, user_id) WHERE NOT is_read;

CREATE TABLE files (
    tenant      text NOT NULL,
    file_id     bigint GENERATED BY DEFAULT AS IDENTITY,
    name        text NOT NULL,
    size        bigint NOT NULL,
    sha256      text NOT NULL,
    blob_key    text NOT NULL,
    uploader_id bigint NOT NULL,
    create_time timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, file_id),
    FOREIGN KEY (tenant, uploader_id) REFERENCES users
);

-- Every field that holds or held a file. The empty field is the request's attachment.
CREATE TABLE instance_files (
    tenant      text NOT NULL,
    file_id     bigint NOT NULL,
    instance_id bigint NOT NULL,
    field       text NOT NULL,
    PRIMARY KEY (tenant, file_id, instance_id, field),
    FOREIGN KEY (tenant, file_id) REFERENCES files,
    FOREIGN KEY (tenant, instance_id) REFERENCES instances
);
CREATE INDEX instance_files_by_instance ON instance_files (tenant, instance_id);
