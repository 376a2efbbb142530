// Package examples holds flows that a company can start from. A node that asks a role names it in
// approverNames; put that role's id into approverId. Until then the node holds its requests.
package examples

import "embed"

// Files are the example definitions, each named after its flow code.
//
//go:embed *.json
var Files embed.FS
