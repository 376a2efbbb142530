ALTER TABLE tasks ADD is_work boolean NOT NULL DEFAULT false;

-- The ids of the files that go with an opinion or a comment.
ALTER TABLE records ADD attachment json;
ALTER TABLE comments ADD attachment json;

-- What the open visits of claim nodes take the directory to say: the users whom an approver type makes of
-- some ids. Where it says otherwise, however that came about, the request is due to be regrouped.
CREATE TABLE watches (
    tenant        text NOT NULL,
    instance_id   bigint NOT NULL,
    watch_id      bigint GENERATED ALWAYS AS IDENTITY,
    approver_type smallint NOT NULL,
    ids           bigint[] NOT NULL,
    user_ids      bigint[] NOT NULL,
    PRIMARY KEY (tenant, instance_id, watch_id),
    FOREIGN KEY (tenant, instance_id) REFERENCES instances
);
