-- A person's unsent forms. "command_id" is what the start that sends one will be known by in "commands".
CREATE TABLE drafts (
    tenant      text NOT NULL,
    user_id     bigint NOT NULL,
    key         text NOT NULL,
    command_id  text NOT NULL,
    revision    text NOT NULL,
    flow_id     bigint NOT NULL,
    revision_id bigint NOT NULL,
    title       text NOT NULL,
    content     json NOT NULL,
    update_time timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, user_id, key),
    FOREIGN KEY (tenant, user_id) REFERENCES users,
    FOREIGN KEY (tenant, flow_id) REFERENCES definitions,
    FOREIGN KEY (tenant, revision_id) REFERENCES revisions
);

-- The uploads that a draft holds. Like those in instance_files, they cannot be deleted.
CREATE TABLE draft_files (
    tenant  text NOT NULL,
    user_id bigint NOT NULL,
    key     text NOT NULL,
    file_id bigint NOT NULL,
    PRIMARY KEY (tenant, user_id, key, file_id),
    FOREIGN KEY (tenant, user_id, key) REFERENCES drafts ON DELETE CASCADE,
    FOREIGN KEY (tenant, file_id) REFERENCES files
);
CREATE INDEX draft_files_by_file ON draft_files (tenant, file_id);
