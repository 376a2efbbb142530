package datatables

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/document"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/text"
)

// NewRows describes the body that ReadJSON takes.
type NewRows struct {
	Rows          []definitions.Form `json:"rows" required:"true" nullable:"false" doc:"All of the table's rows, in order. People and departments are ids."`
	EffectiveTime time.Time          `json:"effectiveTime" doc:"When lookups begin to read them; at once by default."`
	BaseRevision  *int64             `json:"baseRevision" doc:"The table's revision that the rows were made from. If there have been changes since, the save is refused as stale_revision."`
}

// maxRowBytes is far above what the columns of one row can hold, and keeps a row quick to decode.
const maxRowBytes = 512 << 10

func tooManyRows() error {
	return fault.TooLarge.New("too_many_rows", datarows.MaxRows).At(fault.Index("rows", datarows.MaxRows))
}

// rowReader checks rows that come as JSON objects.
type rowReader struct {
	*datarows.Builder
	columns  Columns
	names    map[definitions.ItemType]*names
	count    int
	problems fault.Problems
}

func newRowReader(ctx context.Context, t *db.Tenant, columns Columns) (*rowReader, error) {
	known, err := namesFor(ctx, t, columns)
	return &rowReader{Builder: datarows.NewBuilder(columns), columns: columns, names: known}, err
}

func (r *rowReader) add(values definitions.Form) {
	path, row := fault.Index("rows", r.count), make([]string, len(r.columns))
	r.count++
	earlier := len(r.problems)
	for _, field := range values.Fields() {
		i := slices.IndexFunc(r.columns, func(c datarows.DataColumn) bool { return c.Field == field })
		if i < 0 {
			r.problems.Addf(fault.Key(path, field), "datatable.unknown_column", r.count, text.Quote(field))
			continue
		}
		column := r.columns[i]
		cell, problem := column.Spell(values[field])
		if problem == nil && column.HoldsIDs() {
			problem = r.names[column.Type].checkIDs(cell)
		}
		if row[i] = cell; problem != nil {
			r.problems.Addf(fault.Key(path, field), "datatable.bad_cell", r.count, text.Quote(column.Name()), *problem)
		}
	}
	if i := r.Lacks(row); i >= 0 && len(r.problems) == earlier {
		r.problems.Addf(fault.Key(path, r.columns[i].Field), "datatable.blank_cell", r.count, text.Quote(r.columns[i].Name()))
	}
	r.Add(row)
}

func (r *rowReader) finish() (*datarows.Rows, error) {
	if r.problems != nil {
		return nil, fault.Of("invalid_rows", r.problems)
	}
	return r.Finish(), nil
}

func rowsOfList(ctx context.Context, t *db.Tenant, columns Columns, rows []definitions.Form) (*datarows.Rows, error) {
	reader, err := newRowReader(ctx, t, columns)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		reader.add(row)
	}
	return reader.finish()
}

// ReadJSON reads NewRows one row at a time, so that the body is never in memory.
func ReadJSON(ctx context.Context, t *db.Tenant, table DataTable, body io.Reader) (upload Upload, err error) {
	reader, err := newRowReader(ctx, t, table.Columns)
	if err != nil {
		return upload, err
	}
	upload.Table = table
	if err := reader.readBody(json.NewDecoder(body), &upload); err != nil {
		_, isSyntax := errors.AsType[*json.SyntaxError](err)
		if isSyntax || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = fault.Invalid.Named("invalid_json", "datatable.bad_json", reader.count)
		}
		return upload, err
	}
	upload.Rows, err = reader.finish()
	return upload, err
}

func (r *rowReader) readBody(body *json.Decoder, upload *Upload) error {
	if err := expect(body, '{'); err != nil {
		return err
	}
	hasRows := false
	for body.More() && len(r.problems) < fault.MaxProblems {
		key, err := body.Token()
		switch {
		case err != nil:
		case key == "rows" && !hasRows:
			hasRows, err = true, r.readRows(body)
		case key == "effectiveTime":
			err = readValue(body, &upload.EffectiveTime, "effectiveTime")
		case key == "baseRevision":
			err = readValue(body, &upload.BaseRevision, "baseRevision")
		default:
			err = fault.Of("invalid_input", fault.Problems{{Message: document.UnknownKey(fmt.Sprint(key))}})
		}
		if err != nil {
			return err
		}
	}
	if len(r.problems) > 0 {
		return nil
	}
	// A body that was cut off must not pass for a shorter table.
	if err := expect(body, '}'); err != nil || hasRows {
		return err
	}
	return fault.Input("rows", "datatable.not_rows")
}

func (r *rowReader) readRows(body *json.Decoder) error {
	if err := expect(body, '['); err != nil {
		return err
	}
	for body.More() {
		if r.count == datarows.MaxRows {
			return tooManyRows()
		}
		var row map[string]any
		if err := readValue(body, &row, fault.Index("rows", r.count)); err != nil {
			return err
		}
		if r.add(row); len(r.problems) == fault.MaxProblems {
			return nil
		}
	}
	return expect(body, ']')
}

func expect(body *json.Decoder, want json.Delim) error {
	token, err := body.Token()
	if err == nil && token != want {
		err = fault.Input("rows", "datatable.not_rows")
	}
	return err
}

func readValue(body *json.Decoder, into any, path string) error {
	var raw json.RawMessage
	if err := body.Decode(&raw); err != nil {
		return err
	}
	if len(raw) > maxRowBytes {
		return fault.Input(path, "datatable.row_too_large", maxRowBytes>>10)
	}
	if problems := document.Check(raw, path); problems != nil {
		return fault.Of("invalid_json", problems)
	}
	return fault.Check("invalid_input", document.Decode(raw, into, path))
}
