package datatables

import (
	"context"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/sheet"
	"github.com/countersign/countersign/internal/text"
)

const (
	// maxUnzipped holds an export of two million cells.
	maxUnzipped = 128 << 20
	// rowsAfterProblem is how far past a first problem more are looked for, so that a long file is refused quickly.
	rowsAfterProblem = 5000
	// maxRemembered bounds the cells whose reading is kept. Most columns repeat a few.
	maxRemembered = 50_000
)

// ReadSheet reads a table's new rows from a CSV or xlsx file. Each column is found by its label or its key.
func ReadSheet(ctx context.Context, t *db.Tenant, table DataTable, data []byte, encoding string) (Upload, error) {
	upload := Upload{Table: table}
	options := sheet.Options{
		Encoding: encoding, MaxRows: datarows.MaxRows, TooMany: tooManyInFile, MaxUnzipped: maxUnzipped, Unformatted: true,
	}
	file, err := options.Read(ctx, data, table.Columns.scoreHeader)
	if err != nil {
		return upload, err
	}
	places, err := table.Columns.placesIn(file)
	if err != nil {
		return upload, err
	}
	if len(file.Rows) == 0 {
		return upload, fault.Input("file", "datatable.only_header")
	}
	known, err := namesFor(ctx, t, table.Columns)
	if err != nil {
		return upload, err
	}
	reader := sheetReader{
		file: file, columns: table.Columns, places: places, names: known, mark: table.Columns.markOf(file, places),
		builder: datarows.NewBuilder(table.Columns), sums: make(sums, len(places)), spelt: map[placedCell]string{},
	}
	for i, end := 0, len(file.Rows); i < end && len(reader.problems) < fault.MaxProblems; i++ {
		if reader.add(file.Rows[i]); reader.problems != nil {
			end = min(end, i+rowsAfterProblem)
		}
	}
	if reader.problems != nil {
		return upload, fault.Of("invalid_rows", reader.problems)
	}
	upload.Warnings = reader.warnings()
	upload.Rows = reader.builder.Finish()
	return upload, nil
}

type sheetReader struct {
	file    *sheet.Table
	columns Columns
	// places has the file's column for each of the table's.
	places   []int
	names    map[definitions.ItemType]*names
	mark     decimalMark
	builder  *datarows.Builder
	sums     sums
	spelt    map[placedCell]string
	problems fault.Problems
}

type placedCell struct {
	column int
	text   string
}

func (r *sheetReader) read(cell placedCell) (spelt string, problem *text.Text) {
	if spelt, known := r.spelt[cell]; known {
		return spelt, nil
	}
	column, written := r.columns[cell.column], cell.text
	if column.Type == definitions.ItemNumber {
		if written, problem = r.mark.respell(written); problem != nil {
			return "", problem
		}
	}
	if spelt, problem = readCell(column, written, r.names[column.Type]); problem == nil && len(r.spelt) < maxRemembered {
		r.spelt[cell] = spelt
	}
	return spelt, problem
}

func (r *sheetReader) add(row sheet.Row) {
	// An unquoted 1,250 has then become two cells.
	if last := len(row.Cells) - 1; r.file.Delimiter != 0 && last >= len(r.file.Header.Cells) {
		r.problems.Addf(row.Name(last), "datatable.bad_cell", row.Number, row.Name(last), text.Of("roster.value_no_header"))
		return
	}
	earlier, cells := len(r.problems), make([]string, len(r.places))
	for i, column := range r.columns {
		var problem *text.Text
		if cells[i], problem = r.read(placedCell{i, row.Cell(r.places[i])}); problem != nil {
			r.problems.Addf(row.Name(r.places[i]), "datatable.bad_cell", row.Number, text.Quote(column.Name()), *problem)
		}
	}
	if r.sums.areIn(r.columns, cells) {
		r.problems.Addf(row.Name(0), "datatable.total_row", row.Number)
	}
	if i := r.builder.Lacks(cells); i >= 0 && len(r.problems) == earlier {
		r.problems.Addf(row.Name(r.places[i]), "datatable.blank_cell", row.Number, text.Quote(r.columns[i].Name()))
	}
	r.builder.Add(cells)
}

func tooManyInFile(first sheet.Row) error {
	return fault.TooLarge.New("too_many_rows.file", datarows.MaxRows, first.Number).At(first.Name(0))
}

func readCell(column datarows.DataColumn, cell string, known *names) (string, *text.Text) {
	switch {
	case sheet.IsError(cell):
		return "", new(text.Of("datatable.failed_formula", cell))
	case sheet.IsRounded(cell):
		return "", new(text.Of("datatable.rounded_number", cell))
	case known != nil:
		return known.read(cell)
	}
	return column.Spell(cell)
}
