-- What the request fields of a form name, so that the other request can list the link too.
CREATE TABLE request_links (
    tenant      text NOT NULL,
    instance_id bigint NOT NULL,
    field       text NOT NULL,
    other_id    bigint NOT NULL,
    PRIMARY KEY (tenant, instance_id, field, other_id),
    FOREIGN KEY (tenant, instance_id) REFERENCES instances
);
CREATE INDEX request_links_back ON request_links (tenant, other_id, instance_id);
