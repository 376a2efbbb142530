-- Every scrape of the metrics counts these rows, which are few among many.
CREATE INDEX tasks_with_deadline ON tasks (deadline_time) INCLUDE (tenant, instance_id) WHERE status = 0 AND deadline_time IS NOT NULL;
CREATE INDEX instances_halted ON instances (tenant, instance_id) WHERE held OR status = 4;
CREATE INDEX workflow_jobs_dead ON workflow_jobs (tenant, id) WHERE status = 'dead';
