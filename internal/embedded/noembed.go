//go:build noembed

package embedded

import (
	"context"
	"errors"
)

// Start refuses: this build has no Temporal server.
func Start(context.Context, Options) (stop func(), err error) {
	return nil, errors.New("this build has no embedded Temporal: pass --temporal-address")
}
