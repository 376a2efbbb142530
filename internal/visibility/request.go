// Package visibility says who may see a request, and which of its fields.
package visibility

import (
	"github.com/uptrace/bun"

	"github.com/countersign/countersign/internal/access"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
)

// Requests is SQL that keeps the instances "i" that the caller may see.
func Requests(c *auth.Caller) any {
	if c.Can(access.Monitor) {
		return bun.Safe("true")
	}
	own := bun.SafeQuery(TakesPart("?"), c.ID)
	// An OR keeps the planner from starting at the caller's few requests.
	if len(c.ViewedFlows) == 0 {
		return own
	}
	return bun.SafeQuery("(i.flow_id = ANY (?) OR ?)", db.Array(c.ViewedFlows), own)
}

// Monitored is SQL that says whether the caller monitors the instance "i", and so sees all its fields.
func Monitored(c *auth.Caller) any {
	if c.Can(access.Monitor) {
		return bun.Safe("true")
	}
	return bun.SafeQuery("(i.flow_id = ANY (?))", db.Array(c.ViewedFlows))
}

// TakesPart is SQL that says whether a user has a part in the instance "i".
func TakesPart(userID string) string {
	return `EXISTS (
		SELECT FROM participants p
		WHERE p.tenant = i.tenant AND p.user_id = ` + userID + ` AND p.instance_id = i.instance_id)`
}
