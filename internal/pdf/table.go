package pdf

// How narrow a column may be made, if its content is wider.
const (
	narrowestTitle    = 48.0
	narrowestText     = 84.0
	narrowestUnbroken = 330.0
)

// extent is the width that a column cannot do without, and the one at which nothing in it wraps.
type extent struct {
	column      int
	least, most float64
}

func (t Table) place(l *layout) {
	for _, part := range split(t.measure(l.font)) {
		l.heading(t.Caption, labelStyle)
		widths := share(part)
		cells := func(s style, content func(column int) string) []cell {
			row, x := make([]cell, len(part)), margin
			for i, e := range part {
				row[i] = l.cell(content(e.column), s, x, widths[i]-gap)
				row[i].alignRight = t.Columns[e.column].AlignRight
				x += widths[i]
			}
			return row
		}
		header := cells(labelStyle, func(column int) string { return t.Columns[column].Title })
		l.need(float64(min(lineCount(header), keptTogether)+2) * bodyStyle.lineHeight())
		l.ruledRow(header)
		// A taller one could leave no room for the rows.
		if lineCount(header) <= keptTogether {
			l.header = header
		}
		for i := 0; i < len(t.Rows) && !l.full; i++ {
			l.ruledRow(cells(bodyStyle, func(column int) string { return t.Rows[i][column] }))
		}
		l.header, l.y = nil, l.y+gap/2
	}
}

// measure gives the columns' extents, each with the gap after it.
func (t Table) measure(f *font) []extent {
	widthOf := func(content string) float64 {
		spelt, _ := f.spell(content)
		return min(f.widest(spelt, bodyStyle.size), textWidth)
	}
	extents := make([]extent, len(t.Columns))
	for i, column := range t.Columns {
		title, content, narrowest := widthOf(column.Title), 0.0, narrowestText
		for _, row := range t.Rows {
			content = max(content, widthOf(row[i]))
		}
		if column.Unbroken {
			narrowest = narrowestUnbroken
		}
		least := max(min(title, narrowestTitle), min(content, narrowest))
		extents[i] = extent{column: i, least: least + gap, most: max(title, content) + gap}
	}
	return extents
}

// tableWidth includes the gap after the last column, which hangs in the margin.
const tableWidth = textWidth + gap

// split deals the columns into parts that fit the page.
func split(extents []extent) (parts [][]extent) {
	if len(extents) == 0 {
		return nil
	}
	first := extents[0]
	part, used := []extent{first}, first.least
	for _, e := range extents[1:] {
		if len(part) > 1 && used+e.least > tableWidth {
			parts, part, used = append(parts, part), []extent{first}, first.least
		}
		part, used = append(part, e), used+e.least
	}
	return append(parts, part)
}

// share gives the columns the page's width: what is left after their least goes to those that would wrap.
func share(part []extent) []float64 {
	var least, most float64
	for _, e := range part {
		least, most = least+e.least, most+e.most
	}
	widths := make([]float64, len(part))
	for i, e := range part {
		switch {
		case most <= tableWidth:
			widths[i] = e.most + (tableWidth-most)/float64(len(part))
		case least >= tableWidth:
			widths[i] = e.least * tableWidth / least
		default:
			widths[i] = e.least + (e.most-e.least)*(tableWidth-least)/(most-least)
		}
	}
	return widths
}
