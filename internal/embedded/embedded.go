// Package embedded runs the Temporal server and its UI inside this process. It alone imports them,
// and the build tag noembed leaves them out.
package embedded

// Options say where Temporal stores and listens. Neither it nor its UI has a login, so both stay on loopback.
type Options struct {
	// DatabaseURL names any database of a PostgreSQL server. Temporal makes its own two beside it.
	DatabaseURL  string
	Port, UIPort int
	Namespace    string
	LogFile      string
}
