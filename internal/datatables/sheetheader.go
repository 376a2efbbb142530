package datatables

import (
	"slices"
	"strings"

	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/sheet"
	"github.com/countersign/countersign/internal/text"
)

func heads(column datarows.DataColumn, header string) bool {
	return isCalled(column, strings.Join(strings.Fields(text.Clip(header, 200)), " "))
}

func (c Columns) scoreHeader(cells []string) (found int) {
	for _, column := range c {
		if slices.ContainsFunc(cells, func(cell string) bool { return heads(column, cell) }) {
			found++
		}
	}
	return found
}

// placesIn finds each column in the file. One that is missing would be blank, and so match every form.
func (c Columns) placesIn(file *sheet.Table) (places []int, err error) {
	var missing []text.Text
	for _, column := range c {
		var found []int
		for i := 0; file != nil && i < len(file.Header.Cells); i++ {
			if heads(column, file.Header.Cells[i]) {
				found = append(found, i)
			}
		}
		if len(found) > 1 {
			header := file.Header
			return nil, fault.Invalid.New("invalid_rows.header_twice", header.Name(found[0]), header.Name(found[1]))
		}
		if places = append(places, found...); found == nil {
			missing = append(missing, text.Plain(text.Quote(column.Name())))
		}
	}
	if missing != nil {
		return nil, fault.Invalid.New("invalid_rows.header_lacks", text.List(missing))
	}
	return places, nil
}
