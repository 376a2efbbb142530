package main

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/countersign/countersign/definitions"
)

type checkCommand struct {
	File string `arg:"" help:"A definition as JSON, as the API takes or returns it."`
}

// maxDefinitionFile is the API's limit for a request.
const maxDefinitionFile = 2 << 20

func (c *checkCommand) Run() error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxDefinitionFile+1))
	if err != nil {
		return err
	}
	if len(data) > maxDefinitionFile {
		return fmt.Errorf("%s is larger than %d MiB, the limit of a definition", c.File, maxDefinitionFile>>20)
	}
	definition := definitions.New()
	problems := definition.Read(data)
	if problems == nil {
		// A draft is checked as it would be on publishing.
		definition.IsDraft = 0
		problems = definition.Validate()
	}
	if problems != nil {
		say(problems.Error())
		return fmt.Errorf("%s cannot be published. Faults: %d", c.File, len(problems))
	}
	fmt.Printf("%q is sound. Nodes: %d, links: %d, fields: %d\n", definition.FlowName, len(definition.Nodes), len(definition.NodeLinks), len(definition.FormItems))
	return nil
}
