package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/countersign/countersign/engine"
)

const maxUnzipped = 64 << 20

func readWorkbook(data []byte, score Score) (table *Table, err error) {
	defer func() {
		// excelize can panic on a damaged file, and its errors speak of its own insides.
		if _, refused := errors.AsType[*engine.Refusal](err); recover() != nil || (err != nil && !refused) {
			table, err = nil, unreadable("This is not an .xlsx workbook, is damaged, or unpacks to more than %d MiB. Save it again as .xlsx or CSV.",
				"这不是 .xlsx 工作簿，或已损坏，或解压后超过 %d MiB。请重新另存为 .xlsx 或 CSV。", maxUnzipped>>20)
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped})
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()
	var sources []source
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); visible {
			sources = append(sources, worksheet(book, name))
		}
	}
	if sources == nil {
		return nil, excelize.ErrWorkbookFileFormat
	}
	return bestTable(sources, score)
}

func worksheet(book *excelize.File, name string) source {
	return func(limit int) (rows []Row, err error) {
		cursor, err := book.Rows(name)
		if err != nil {
			return nil, err
		}
		for number := 1; err == nil && len(rows) < limit && number <= excelize.TotalRows && cursor.Next(); number++ {
			var cells []string
			if cells, err = cursor.Columns(); err == nil {
				rows, err = appendRow(rows, number, cells)
			}
		}
		if err = cmp.Or(err, cursor.Close()); err != nil || limit <= headerRows {
			return rows, err
		}
		return rows, fillMerged(book, name, rows)
	}
}

// fillMerged gives the value of cells that are merged downwards to each of their rows, as when a
// department stands once beside all its people.
func fillMerged(book *excelize.File, name string, rows []Row) error {
	merged, err := book.GetMergeCells(name, true)
	for _, area := range merged {
		column, top, _ := excelize.CellNameToCoordinates(area.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(area.GetEndAxis())
		first, found := slices.BinarySearchFunc(rows, top, func(row Row, number int) int { return row.Number - number })
		if !found || rows[first].Cell(column-1) == "" {
			continue
		}
		for i := first + 1; i < len(rows) && rows[i].Number <= bottom; i++ {
			rows[i].Cells = append(rows[i].Cells, make([]string, max(0, column-len(rows[i].Cells)))...)
			rows[i].Cells[column-1] = rows[first].Cell(column - 1)
		}
	}
	return err
}
