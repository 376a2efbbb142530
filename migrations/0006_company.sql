-- A key acts under a users row of its own, so that requests, records and files can refer to it. The
-- row is marked deleted, which keeps it out of every list, login and search for approvers.
CREATE TABLE api_keys (
    tenant         text NOT NULL,
    key_id         bigint NOT NULL,
    name           text NOT NULL,
    token_hash     text NOT NULL,
    permissions    text[] NOT NULL,
    maker_id       bigint NOT NULL,
    expire_time    timestamptz NOT NULL,
    revoke_time    timestamptz,
    last_used_time timestamptz,
    create_time    timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, key_id),
    UNIQUE (tenant, token_hash),
    FOREIGN KEY (tenant, key_id) REFERENCES users,
    FOREIGN KEY (tenant, maker_id) REFERENCES users
);

-- Who submitted a request on its applicant's behalf.
ALTER TABLE records ADD COLUMN agent json;

-- The user whom an OpenID Connect subject stands for.
CREATE TABLE identities (
    tenant      text NOT NULL,
    issuer      text NOT NULL,
    subject     text NOT NULL,
    user_id     bigint NOT NULL,
    create_time timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, issuer, subject),
    CONSTRAINT identities_one_per_user UNIQUE (tenant, user_id, issuer),
    FOREIGN KEY (tenant, user_id) REFERENCES users
);

-- While the table's statistics are those of a new installation, the planner takes any index that
-- starts with the tenant to be as good as the primary key. A large import would then scan the whole
-- tenant to check each reference to a user.
DROP INDEX users_by_dept;
CREATE INDEX users_by_dept ON users (dept_id, tenant);
