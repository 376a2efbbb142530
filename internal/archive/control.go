package archive

import (
	"slices"
	"strings"

	"github.com/countersign/countersign/internal/pdf"
	"github.com/countersign/countersign/internal/requests"
)

func (c *composer) controls() pdf.Section {
	table := pdf.Table{Columns: []pdf.Column{{Title: c.Say("archive.control")}, {Title: c.Say("noun.status")}}}
	for _, control := range c.Controls {
		table.Rows = append(table.Rows, []string{control.Name, c.standing(control)})
	}
	return sectionOf(c.Say("archive.controls"), table)
}

func (c *composer) standing(control requests.AppliedControl) string {
	switch {
	case control.WaivedBy != nil:
		return c.Say("archive.waived_by", control.WaivedBy.NickName)
	case control.Missing > 0:
		return c.Say("control.missing", control.Missing, control.Count)
	}
	var names []string
	for _, id := range control.MetBy {
		isTheirs := func(record requests.Record) bool { return record.OperatorID != nil && *record.OperatorID == id }
		if i := slices.IndexFunc(c.Records, isTheirs); i >= 0 {
			names = append(names, c.Records[i].OperatorNickName)
		}
	}
	return c.Say("archive.met_by", strings.Join(names, c.Say("list.comma")))
}
