package api

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/store"
)

const maxStreamsPerUser = 50

// span is a range of message ids. The zero span is empty.
type span struct{ first, last int64 }

type reader struct {
	tenant string
	userID int64
}

// listener is one open stream. News only widens its span, so a slow client holds up nobody.
type listener struct {
	reader
	unsent       span
	rang, closed chan struct{}
}

// listeners are this process's open streams.
type listeners struct {
	mutex sync.Mutex
	// open is nil while the database is not being listened to.
	open map[reader][]*listener
}

// Listen passes the database's news to the open streams until the context ends, calling ready each
// time it is connected. Losing the connection ends the streams, whose clients reconnect and catch up.
func (s *Server) Listen(ctx context.Context, ready func()) {
	for ctx.Err() == nil {
		err := s.Store.Listen(ctx, func() {
			s.listeners.reset(map[reader][]*listener{})
			ready()
		}, s.listeners.hear)
		if s.listeners.reset(nil); ctx.Err() == nil {
			slog.Warn("live messages wait for the database", "error", err)
			time.Sleep(time.Second)
		}
	}
}

func (l *listeners) reset(to map[reader][]*listener) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, ears := range l.open {
		for _, ear := range ears {
			close(ear.closed)
		}
	}
	l.open = to
}

func (l *listeners) add(tenant string, userID int64) (*listener, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	ear := &listener{reader: reader{tenant, userID}, rang: make(chan struct{}, 1), closed: make(chan struct{})}
	if l.open == nil {
		return nil, unavailable("PostgreSQL")
	}
	if len(l.open[ear.reader]) >= maxStreamsPerUser {
		return nil, engine.Refuse(engine.TooOften, "too_many_streams", "One user may have %d streams open. Close some tabs.", "每个用户最多同时打开 %d 个消息流，请关闭部分标签页。", maxStreamsPerUser)
	}
	l.open[ear.reader] = append(l.open[ear.reader], ear)
	return ear, nil
}

func (l *listeners) remove(ear *listener) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if rest := slices.DeleteFunc(l.open[ear.reader], func(other *listener) bool { return other == ear }); len(rest) > 0 {
		l.open[ear.reader] = rest
	} else {
		delete(l.open, ear.reader)
	}
}

func (l *listeners) hear(news store.News) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, ear := range l.open[reader{news.Tenant, news.UserID}] {
		if id := news.MessageID; id > 0 {
			ear.unsent = span{min(cmp.Or(ear.unsent.first, id), id), max(ear.unsent.last, id)}
		}
		select {
		case ear.rang <- struct{}{}:
		default:
		}
	}
}

func (l *listeners) take(ear *listener) (unsent span) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	unsent, ear.unsent = ear.unsent, span{}
	return unsent
}
