package drafts

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/flows"
)

const (
	maxDrafts = 50
	// maxBytes leaves room beside a form of the greatest size for what is left over from an earlier version.
	maxBytes = 2 * definitions.MaxFormBytes
)

// DraftSave is a whole draft, to store.
type DraftSave struct {
	FlowID int64  `json:"flowId" required:"true"`
	Title  string `json:"title" maxLength:"200"`
	DraftContent
	Revision string `json:"revision" maxLength:"64" doc:"A new name for this save. The server makes one up if it is blank."`
	// A sender whose last replies were lost cannot know which of its saves is stored, so it names them all.
	Replaces []string `json:"replaces" maxItems:"100" doc:"Refuse unless one of these revisions is stored. A blank one stands for no draft."`
}

// DraftSaved says what became of a save.
type DraftSaved struct {
	Revision   string `json:"revision,omitempty"`
	InstanceID int64  `json:"instanceId,omitempty" doc:"The draft had been sent, as this request. Nothing was saved."`
}

// Save stores one of the caller's drafts, and notes the uploads of theirs that it holds.
func Save(ctx context.Context, c *auth.Caller, name Name, given DraftSave) (saved DraftSaved, err error) {
	content := db.JSON(given.DraftContent)
	if len(content) > maxBytes {
		return saved, fault.TooLarge.New("draft_too_large", maxBytes>>10)
	}
	revisionID, graph, err := versionOf(ctx, c.Tenant, given.FlowID)
	if err != nil {
		return saved, err
	}
	given.Revision = cmp.Or(given.Revision, rand.Text())
	err = c.Transaction(ctx, nil, func(t *db.Tenant) (err error) {
		c := c.In(t)
		// One person's saves take turns, so that each may check before it writes.
		_, err = c.Exec(ctx, "SELECT pg_advisory_xact_lock(hashtextextended('drafts/' || ?0, ?1))", c.ID)
		if err != nil {
			return fmt.Errorf("wait for the other saves: %w", err)
		}
		// No draft has a blank key, so this takes only those that have been sent.
		if err := Discard(ctx, c, ""); err != nil {
			return fmt.Errorf("delete the sent drafts: %w", err)
		}
		if saved.InstanceID, err = sentAs(ctx, t, name); err != nil || saved.InstanceID != 0 {
			return err
		}
		if err := requirePlace(ctx, c, name.Key, given); err != nil {
			return err
		}
		saved.Revision = given.Revision
		_, err = c.Exec(ctx, `
			INSERT INTO drafts (tenant, user_id, key, command_id, revision, flow_id, revision_id, title, content)
			VALUES (?0, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
			ON CONFLICT (tenant, user_id, key) DO UPDATE SET
				(revision, flow_id, revision_id, title, content, update_time) = (?4, ?5, ?6, ?7, ?8, now())`,
			c.ID, name.Key, name.CommandID, given.Revision, given.FlowID, revisionID, given.Title, content)
		if err != nil {
			return fmt.Errorf("store a draft: %w", err)
		}
		return hold(ctx, c, name.Key, given.fileIDs(graph))
	})
	return saved, err
}

// versionOf also takes a version that has been replaced or deleted while its form was open.
func versionOf(ctx context.Context, t *db.Tenant, flowID int64) (revisionID int64, graph *definitions.Graph, err error) {
	err = t.Query("SELECT revision_id FROM definitions WHERE tenant = ?0 AND flow_id = ?1 AND is_draft = 0", flowID).
		Scan(ctx, &revisionID)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil, fault.Invalid.New("unknown_definition.never", flowID).At("flowId")
	} else if err != nil {
		return 0, nil, fmt.Errorf("read definition %d: %w", flowID, err)
	}
	graph, err = flows.Graph(ctx, t, revisionID)
	return revisionID, graph, err
}

// requirePlace refuses a save over a revision that its sender has not seen, and one draft too many.
func requirePlace(ctx context.Context, c *auth.Caller, key string, given DraftSave) error {
	var stored string
	var count int
	err := c.Query(`
		SELECT coalesce(min(revision) FILTER (WHERE key = ?2), ''), count(*)
		FROM drafts WHERE tenant = ?0 AND user_id = ?1`, c.ID, key).Scan(ctx, &stored, &count)
	switch {
	case err != nil:
		return fmt.Errorf("count the drafts: %w", err)
	case given.Replaces != nil && stored != given.Revision && !slices.Contains(given.Replaces, stored):
		return fault.Conflict.New("draft_changed")
	case stored == "" && count >= maxDrafts:
		return fault.Conflict.New("too_many_drafts", maxDrafts)
	}
	return nil
}

func (content DraftContent) fileIDs(graph *definitions.Graph) []int64 {
	refs := graph.Files(content.FormContent)
	for _, leftover := range content.Leftovers {
		earlier := definitions.Graph{Items: []definitions.FormItem{leftover.Item}}
		refs = append(refs, earlier.Files(leftover.Values)...)
	}
	ids := slices.Clone(content.Attachment)
	for _, ref := range refs {
		ids = append(ids, ref.FileID)
	}
	return ids
}

// hold passes over the ids of others' files, which a start would refuse.
func hold(ctx context.Context, c *auth.Caller, key string, fileIDs []int64) error {
	_, err := c.Exec(ctx, `
		WITH dropped AS (
			DELETE FROM draft_files WHERE tenant = ?0 AND user_id = ?1 AND key = ?2 AND file_id <> ALL (?3))
		INSERT INTO draft_files
		SELECT ?0, ?1, ?2, file_id FROM files WHERE tenant = ?0 AND uploader_id = ?1 AND file_id = ANY (?3)
		ON CONFLICT DO NOTHING`, c.ID, key, db.Array(fileIDs))
	if err != nil {
		return fmt.Errorf("note a draft's files: %w", err)
	}
	return nil
}
