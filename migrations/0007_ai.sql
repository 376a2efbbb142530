-- A system record holds the summary of another record, which can have only one.
ALTER TABLE records
    ADD summary_of bigint,
    ADD CONSTRAINT records_summary_of FOREIGN KEY (tenant, summary_of) REFERENCES records ON DELETE CASCADE;
CREATE UNIQUE INDEX records_one_summary ON records (tenant, summary_of) WHERE summary_of IS NOT NULL;

-- The digest covers all that the model was shown, so an answer reaches only those who see the same.
CREATE TABLE ai_answers (
    tenant      text NOT NULL REFERENCES tenants,
    digest      text NOT NULL,
    answer      json NOT NULL,
    create_time timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, digest)
);
CREATE INDEX ai_answers_by_age ON ai_answers (tenant, create_time);

-- Counted here so that the limit holds across replicas.
CREATE TABLE ai_usage (
    tenant   text NOT NULL,
    user_id  bigint NOT NULL,
    end_time timestamptz NOT NULL,
    calls    integer NOT NULL,
    PRIMARY KEY (tenant, user_id),
    FOREIGN KEY (tenant, user_id) REFERENCES users
);
