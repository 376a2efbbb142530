// Package pdf sets text and tables on A4 pages. It takes plain data, and brings its own font.
package pdf

import (
	"time"

	"github.com/countersign/countersign/internal/text"
)

// MediaType is that of a PDF file.
const MediaType = "application/pdf"

// MaxSectionPages bounds the work. The limit is a section's, so that a long one cannot push out those after it.
const MaxSectionPages = 200

// Document is all that goes on the pages. Its strings are only ever text.
type Document struct {
	Title string
	// Footer stands on every page, beside the page's number.
	Footer string
	// Language is that of the few words which this package adds.
	Language text.Language
	Created  time.Time
	Sections []Section
}

// Section is left out if it has no blocks.
type Section struct {
	Heading string
	Blocks  []Block
	// Cut says that some of the content is missing already. The pages say so, as of a section that is too long.
	Cut bool
}

// Block is a Paragraph, a Note, Facts or a Table.
type Block interface{ place(*layout) }

// Paragraph is running text.
type Paragraph string

// Note is running text in small print.
type Note string

// Facts are values beside their labels.
type Facts []Fact

// Fact is one of Facts.
type Fact struct{ Label, Value string }

// Table has a cell for each column in each row. If it is too wide for the page, it is set in parts
// that each begin with its first column.
type Table struct {
	Caption string
	Columns []Column
	Rows    [][]string
}

// Column is one of a Table's.
type Column struct {
	Title string
	// Unbroken cells stay on one line where the page allows.
	Unbroken   bool
	AlignRight bool
}
