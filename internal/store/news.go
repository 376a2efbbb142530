package store

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"
)

const newsChannel = "countersign_news"

// News tells every process that a user has a new message, or with no MessageID that their counts
// have changed.
type News struct {
	Tenant    string `json:"tenant"`
	UserID    int64  `json:"userId"`
	MessageID int64  `json:"messageId"`
}

// announce sends News when the open transaction commits.
func (t *Tenant) announce(ctx context.Context, userIDs, messageIDs []int64) error {
	if len(userIDs) == 0 {
		return nil
	}
	_, err := t.exec(ctx, `
		SELECT count(pg_notify(?1, json_build_object('tenant', ?0::text, 'userId', user_id, 'messageId', message_id)::text))
		FROM unnest(?2, ?3) news (user_id, message_id)`, newsChannel, array(userIDs), array(messageIDs))
	return err
}

// Listen calls ready once it is connected, and then hear for all News, until the connection or the
// context ends.
func (s *Store) Listen(ctx context.Context, ready func(), hear func(News)) error {
	conn, err := pgx.ConnectConfig(ctx, s.config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }()
	if _, err := conn.Exec(ctx, "LISTEN "+newsChannel); err != nil {
		return err
	}
	ready()
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		var news News
		if json.Unmarshal([]byte(notification.Payload), &news) == nil {
			hear(news)
		}
	}
}
