package pdf

// Lengths are in points, from the top left corner of an A4 page.
const (
	pageWidth, pageHeight = 595.0, 842.0
	margin                = 48.0
	textWidth             = pageWidth - 2*margin
	bottom                = pageHeight - margin - 16
	padding               = 3.0
	gap                   = 10.0
	labelWidth            = 130.0
	// A row of up to this many lines moves to the next page whole.
	keptTogether = 8
)

// style is a size, and a grey from 0 for black to 255.
type style struct {
	size float64
	grey uint8
}

var (
	titleStyle   = style{size: 17}
	headingStyle = style{size: 12.5}
	bodyStyle    = style{size: 9}
	labelStyle   = style{size: 9, grey: 90}
	noteStyle    = style{size: 8, grey: 90}
)

func (s style) lineHeight() float64 { return s.size * 1.45 }

// run is text on one line. Its y is the baseline's.
type run struct {
	style
	x, y float64
	text string
}

type page struct {
	runs []run
	// rules are the heights of lines across the page.
	rules []float64
}

// layout fills pages. All are laid out before any is drawn, since each says how many there are.
type layout struct {
	*font
	pages []*page
	y     float64
	// lastPage is the one on which the section in hand must end, and full says that it did not fit.
	lastPage int
	full     bool
	// header is repeated at the top of each page, while a table lasts.
	header []cell

	hasCodes, incomplete bool
}

func layOut(f *font, d Document) *layout {
	l := &layout{font: f, pages: []*page{{}}, y: margin, lastPage: MaxSectionPages}
	l.paragraph(d.Title, titleStyle)
	for _, section := range d.Sections {
		if len(section.Blocks) == 0 {
			continue
		}
		l.lastPage = len(l.pages) + MaxSectionPages - 1
		l.heading(section.Heading, headingStyle)
		for i := 0; i < len(section.Blocks) && !l.full; i++ {
			section.Blocks[i].place(l)
		}
		cut := l.full || section.Cut
		l.lastPage, l.full = len(l.pages)+1, false
		if cut {
			l.incomplete = true
			l.paragraph(d.Language.Say("pdf.cut"), bodyStyle)
		}
	}
	if l.hasCodes {
		l.lastPage = len(l.pages) + 1
		l.paragraph(d.Language.Say("pdf.codes"), noteStyle)
	}
	return l
}

// cell is wrapped text in a part of the page's width.
type cell struct {
	style
	x, width   float64
	alignRight bool
	lines      []string
}

func (l *layout) cell(content string, s style, x, width float64) cell {
	spelt, hasCodes := l.spell(content)
	l.hasCodes = l.hasCodes || hasCodes
	return cell{style: s, x: x, width: width, lines: l.wrap(spelt, s.size, width)}
}

func lineCount(cells []cell) (count int) {
	for _, c := range cells {
		count = max(count, len(c.lines))
	}
	return count
}

// need turns the page unless this much fits on it, and reports whether the section can go on.
func (l *layout) need(height float64) bool {
	if l.full || l.y+height <= bottom {
		return !l.full
	}
	if l.full = len(l.pages) >= l.lastPage; l.full {
		l.y = bottom
		return false
	}
	l.pages, l.y = append(l.pages, &page{}), margin
	if l.header != nil {
		l.ruledRow(l.header)
	}
	return true
}

// row sets cells of one size side by side, over as many pages as they take.
func (l *layout) row(cells ...cell) {
	count, height := lineCount(cells), cells[0].lineHeight()
	if count <= keptTogether {
		l.need(float64(count)*height + padding)
	}
	for from := 0; from < count && l.need(height); {
		until := min(count, from+max(1, int((bottom-l.y)/height)))
		// Cell by cell, so that a reader who copies a cell's text gets its lines in a row.
		for _, c := range cells {
			l.put(c, c.lines[min(from, len(c.lines)):min(until, len(c.lines))])
		}
		l.y, from = l.y+float64(until-from)*height, until
	}
}

func (l *layout) put(c cell, lines []string) {
	on := l.pages[len(l.pages)-1]
	for i, line := range lines {
		x := c.x
		if c.alignRight {
			x += c.width - l.width(line, c.size)
		}
		if line != "" {
			on.runs = append(on.runs, run{c.style, x, l.y + float64(i)*c.lineHeight() + c.size, line})
		}
	}
}

func (l *layout) ruledRow(cells []cell) {
	if l.row(cells...); !l.full {
		on := l.pages[len(l.pages)-1]
		on.rules = append(on.rules, l.y+padding/2)
		l.y += 2 * padding
	}
}

func (l *layout) paragraph(content string, s style) {
	l.row(l.cell(content, s, margin, textWidth))
	l.y += gap / 2
}

// heading never stands alone at the foot of a page.
func (l *layout) heading(content string, s style) {
	if content != "" {
		l.y += s.size / 2
		l.need(s.lineHeight() + keptTogether*bodyStyle.lineHeight())
		l.paragraph(content, s)
	}
}

func (p Paragraph) place(l *layout) { l.paragraph(string(p), bodyStyle) }

func (n Note) place(l *layout) { l.paragraph(string(n), noteStyle) }

func (f Facts) place(l *layout) {
	for i := 0; i < len(f) && !l.full; i++ {
		l.ruledRow([]cell{
			l.cell(f[i].Label, labelStyle, margin, labelWidth-gap),
			l.cell(f[i].Value, bodyStyle, margin+labelWidth, textWidth-labelWidth),
		})
	}
	l.y += gap / 2
}
