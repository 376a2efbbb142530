package requests

import (
	"context"
	"fmt"

	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/notify"
)

// SummarizeMessages gives the caller's messages the summaryFields of their requests. These are never
// stored with a message, so it shows what its reader may see now.
func SummarizeMessages(ctx context.Context, c *auth.Caller, messages []notify.Message) error {
	var ids []int64
	for _, message := range messages {
		if message.InstanceID != nil {
			ids = append(ids, *message.InstanceID)
		}
	}
	if ids == nil {
		return nil
	}
	var instances []Instance
	err := c.From(&instances).Column("instance_id", "revision_id").
		Where("instance_id = ANY (?)", db.Array(ids)).Scan(ctx)
	if err != nil {
		return fmt.Errorf("find the requests of messages: %w", err)
	}
	revisions := map[int64]int64{}
	for _, instance := range instances {
		revisions[instance.InstanceID] = instance.RevisionID
	}
	found, err := readSummaries(ctx, c, revisions)
	for i, message := range messages {
		if message.InstanceID != nil {
			messages[i].Summary = found[*message.InstanceID]
		}
	}
	return err
}

// SummarizeLetter gives a letter the summaryFields that its reader may see, in their language.
func SummarizeLetter(ctx context.Context, t *db.Tenant, letter *notify.Letter) error {
	reader, err := auth.As(ctx, t, letter.UserID)
	if _, isGone := fault.As(err); isGone {
		return nil
	} else if err != nil {
		return err
	}
	reader.Language = letter.Language
	messages := []notify.Message{letter.Message}
	err = SummarizeMessages(ctx, reader, messages)
	letter.Message = messages[0]
	return err
}
