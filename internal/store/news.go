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

// announceAll is an SQL aggregate over user_id and message_id. It sends News for each row when the
// transaction commits.
func announceAll(tenant string) string {
	return "count(pg_notify('" + newsChannel + "', json_build_object('tenant', " + tenant + "::text, 'userId', user_id, 'messageId', message_id)::text))"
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
