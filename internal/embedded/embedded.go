// Package embedded runs the Temporal server and its UI inside this process. It alone imports them,
// and the build tag noembed leaves them out.
package embedded

import "github.com/countersign/countersign/internal/postgres"

// Options say where Temporal stores and listens. Neither it nor its UI has a login, so both stay on loopback.
type Options struct {
	Postgres     *postgres.Server
	Port, UIPort int
	Namespace    string
	LogFile      string
}
