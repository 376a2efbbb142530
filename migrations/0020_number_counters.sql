-- One counter for each text that has stood around a request's number. A sequence would leave gaps.
CREATE TABLE number_counters (
    tenant     text NOT NULL REFERENCES tenants,
    prefix     text NOT NULL,
    suffix     text NOT NULL,
    last_count bigint NOT NULL,
    PRIMARY KEY (tenant, prefix, suffix)
);

CREATE UNIQUE INDEX instances_number_once ON instances (tenant, number) WHERE number <> '';
