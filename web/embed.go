// Package web holds the built web app. The bundle is committed, so that go build alone gives the
// whole product; npm run build makes it again.
package web

import "embed"

// Bundle has index.html and the assets, whose names hold a hash of their content, under dist.
//
//go:embed all:dist
var Bundle embed.FS
