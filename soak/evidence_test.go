package soak

import "time"

// evidence is what the clients and the receiver saw, beside what PostgreSQL and Temporal hold.
type evidence struct {
	notes
	Taken      []taken
	Deliveries []delivery
	Instances  []instance
	Records    []record
	Deadlines  []deadline
	Jobs       []job
	Invoices   []invoice
	Contracts  []contract
	Moves      []move
	Decisions  []decision
	Fates      []fate
	Sightings  []sighting
	Files      []string
	// Feed is what a reader got who followed the cursor all along, and FeedAfterwards what a new one gets.
	Feed, FeedAfterwards []feedEvent
	// OpenRuns are the workflow ids of approvals and jobs that have not ended.
	OpenRuns []string
	// LeftRuns are those of ended runs that should have been deleted.
	LeftRuns []string
	// Spent is the sum of the running totals, as the product keeps them.
	Spent int
}

type instance struct {
	ID                 int64
	Flow, Title, Stamp string
	Status, WriteBacks int
	Number             string
	Pot, Cost, Spent   int
	ParentID           int64
	Erased             bool
}

// record is a line of a request's history that came through the API or by a link.
type record struct {
	InstanceID int64
	Key        string
	Rejects    bool
}

// deadline is a task that had one.
type deadline struct {
	TaskID          int64
	Assignee        string
	Votes, Timeouts int
	// Late is how long after the deadline it fired.
	Late time.Duration
}

type job struct {
	ID                      int64
	Status, Kind            string
	Trigger, Type           string
	InstanceID              int64
	Uncertain               bool
	Attempts, Interruptions int
	Error                   string
}

// gather waits for the work to end, and only looks: a call to a request would wake it, and hide that it was stuck.
// The exception is a request whose start counted late.
func (s *site) gather(clients *load, from *receiver) evidence {
	temporal, strayBefore := s.temporal(), time.Now().Add(-strayTime)
	var open, left []string
	await(s.t.Context(), func() bool {
		clients.followLate()
		open = s.openRuns(temporal)
		const unfinished = `(SELECT FROM instances WHERE status IN (0, 4)
			UNION ALL SELECT FROM workflow_jobs WHERE status IN ('pending', 'running')
			UNION ALL SELECT FROM erasure_remains JOIN instances ON instance_id = object_id) unfinished`
		if open != nil || s.count(unfinished) > 0 || clients.busy.Load() > 0 {
			return false
		}
		left = s.leftRuns(temporal, strayBefore)
		return left == nil
	})
	return evidence{
		notes: clients.done(), Taken: s.taken(), Deliveries: from.got(), OpenRuns: open, LeftRuns: left,
		Invoices: s.invoices(), Contracts: s.contracts(), Moves: s.moves(), Decisions: s.decisions(),
		Fates: s.fates(), Sightings: s.sightings(), Files: s.storedFiles(),
		Spent: s.count("daily_totals, generate_series(1, amount::int)"),
		Instances: query[instance](s, `
			SELECT instance_id, flow_code, title, coalesce(state -> 'form' ->> 'stamp', ''), status,
				(SELECT count(*) FROM journal j
					WHERE (j.tenant, j.instance_id) = (i.tenant, i.instance_id)
						AND command ->> 'action' = 'write-back'),
				number, coalesce((state #>> '{form,pot}')::int, 0), coalesce((state #>> '{form,cost}')::int, 0),
				coalesce((state #>> '{form,spent}')::int, 0), coalesce(parent_id, 0), erase_time IS NOT NULL
			FROM instances i ORDER BY 1`),
		Records: query[record](s, `
			SELECT instance_id, CASE action WHEN 0 THEN title ELSE opinion END, action = 2
			FROM records JOIN instances USING (tenant, instance_id)
			WHERE via IN ('api', 'link') AND action NOT IN (26, 27, 33, 35) AND erase_time IS NULL
			ORDER BY record_id`),
		Deadlines: query[deadline](s, `
			SELECT task_id, assignee, count(record_id) FILTER (WHERE NOT is_timeout),
				count(record_id) FILTER (WHERE is_timeout),
				coalesce(min(r.create_time - deadline_time) FILTER (WHERE is_timeout), '0')
			FROM tasks LEFT JOIN records r USING (tenant, task_id)
				WHERE tasks.node_name IN ('Silent', 'Last') GROUP BY 1, 2 ORDER BY 1`),
		Jobs: query[job](s, `
			SELECT id, status, kind, trigger, action_type, coalesce(instance_id, 0), uncertain, attempts,
				(SELECT count(*) FROM workflow_job_executions e
					WHERE (e.tenant, e.job_id) = (j.tenant, j.id) AND e.status = 'interrupted'),
						coalesce(error ->> 'en', '')
			FROM workflow_jobs j ORDER BY 1`),
	}
}
