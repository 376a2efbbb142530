package datatables

// These are SQL for the id and the name of each table that names the person, the department or the role ?1: among
// its editors, or in rows that are in effect or are yet to be.
const (
	SelectNamingUser = selectTables + "(editors -> 'userIds' @> to_jsonb(?1) OR 'user' IN " + typesHolding + ")"
	SelectNamingDept = selectTables + "(editors -> 'deptIds' @> to_jsonb(?1) OR 'dept' IN " + typesHolding + ")"
	SelectNamingRole = selectTables + "editors -> 'roleIds' @> to_jsonb(?1)"
)

const (
	selectTables = "SELECT table_id, name FROM data_tables x WHERE tenant = ?0 AND "
	// typesHolding are the types of the columns of the table "x" that hold the id ?1.
	typesHolding = `(
		SELECT c.type FROM jsonb_to_recordset(x.columns) c (type text, "columnId" text), (
			(SELECT r.cells FROM ` + inEffect + `) UNION ALL
			(SELECT DISTINCT ON (r.effective_time) r.cells FROM ` + revisionsOf + `
				AND r.effective_time > statement_timestamp() ORDER BY r.effective_time, r.revision DESC)) live
		WHERE c.type IN ('user', 'dept') AND (
			SELECT d.cells::json ->> 'values' FROM data_cells d
			WHERE (d.tenant, d.table_id, d.digest) = (x.tenant, x.table_id, live.cells ->> c."columnId")
		) ~ ('[",]' || ?1 || '[",]'))`
)
