package sheet

import (
	"bytes"
	"context"

	"github.com/xuri/excelize/v2"

	"github.com/countersign/countersign/internal/fault"
)

const (
	maxUnzipped = 64 << 20
	// maxCells bounds the cells that are looked at, with the empty ones to the left of a value.
	maxCells = 2 * MaxRows * maxColumns
	// maxOutside bounds those past the last column of a table. A formula there makes excelize pad its row.
	maxOutside = 1 << 20
)

// bookReader counts what it reads, since a small workbook can stand for any number of cells and
// repeat one text in them all.
type bookReader struct {
	book                 *excelize.File
	cells, outside, text int
	maxText              int
}

func (o Options) readWorkbook(ctx context.Context, data []byte, score Score) (table *Table, err error) {
	defer func() {
		// excelize can panic on a damaged file, and its errors speak of its own insides.
		_, refused := fault.As(err)
		if recover() != nil || (err != nil && !refused && ctx.Err() == nil) {
			table, err = nil, unreadable("sheet.not_workbook", o.MaxUnzipped>>20)
		}
	}()
	limits := excelize.Options{UnzipSizeLimit: int64(o.MaxUnzipped), UnzipXMLSizeLimit: int64(o.MaxUnzipped)}
	if o.Unformatted {
		limits.ShortDatePattern = "yyyy-mm-dd"
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()
	keepDigits(book, o.Unformatted)
	reader := &bookReader{book: book, maxText: o.MaxUnzipped}
	var sources []source
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		if sheet.State == "" || sheet.State == "visible" {
			sources = append(sources, reader.worksheet(ctx, sheet.Name, sheet.ID))
		}
	}
	if sources == nil {
		return nil, excelize.ErrWorkbookFileFormat
	}
	return o.bestTable(sources, score)
}

func (r *bookReader) worksheet(ctx context.Context, name, relationID string) source {
	return source{read: func(limit int) (rows []Row, err error) {
		cursor, err := r.book.Rows(name)
		if err != nil {
			return nil, err
		}
		rows, err = r.readRows(ctx, cursor, limit)
		closeErr := cursor.Close()
		if err != nil {
			return rows, err
		}
		if closeErr != nil || limit <= headerRows {
			return rows, closeErr
		}
		return rows, r.fillMerged(ctx, relationID, rows)
	}}
}

// readRows reads at most limit rows. With an error it gives those before it.
func (r *bookReader) readRows(ctx context.Context, cursor *excelize.Rows, limit int) (rows []Row, err error) {
	for number := 1; len(rows) < limit && number <= excelize.TotalRows; number++ {
		if !cursor.Next() {
			break
		}
		cells, err := cursor.Columns()
		if err != nil {
			return rows, err
		}
		if err := r.spend(ctx, cells...); err != nil {
			return rows, err
		}
		rows, err = appendRow(rows, number, cells)
		if err != nil {
			return rows, err
		}
	}
	return rows, nil
}

func (r *bookReader) spend(ctx context.Context, cells ...string) error {
	r.cells += max(1, len(cells))
	r.outside += max(0, len(cells)-maxColumns)
	for _, cell := range cells {
		r.text += len(cell)
	}
	if r.outside > maxOutside {
		return unreadable("sheet.too_many_wide_rows", maxColumns)
	}
	if r.cells > maxCells || r.text > r.maxText {
		return fault.TooLarge.New("file_too_large.cells", maxCells, r.maxText>>20)
	}
	return ctx.Err()
}
