package pdf

import (
	"bytes"
	"context"
	"fmt"

	"github.com/signintech/gopdf"
)

// Render returns a document as a file, with the glyphs that it uses.
func Render(ctx context.Context, d Document) ([]byte, error) {
	f, err := loadFont()
	if err != nil {
		return nil, fmt.Errorf("load the font: %w", err)
	}
	var out gopdf.GoPdf
	out.Start(gopdf.Config{PageSize: gopdf.Rect{W: pageWidth, H: pageHeight}})
	out.SetInfo(gopdf.PdfInfo{Title: d.Title, Producer: "Countersign", CreationDate: d.Created})
	if err := out.AddTTFFontFromFontContainer(family, &f.parsed); err != nil {
		return nil, fmt.Errorf("add the font: %w", err)
	}
	l := layOut(f, d)
	for i, p := range l.pages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.runs = append(p.runs, l.footer(d, i+1)...)
		if err := p.draw(&out); err != nil {
			return nil, fmt.Errorf("draw page %d: %w", i+1, err)
		}
	}
	var file bytes.Buffer
	_, err = out.WriteTo(&file)
	return file.Bytes(), err
}

func (l *layout) footer(d Document, number int) []run {
	const baseline = pageHeight - margin + 8
	place := d.Language.Say("pdf.page", number, len(l.pages))
	if l.incomplete {
		place = d.Language.Say("pdf.incomplete", place)
	}
	place, _ = l.spell(place)
	placeWidth := l.width(place, noteStyle.size)
	lines := l.cell(d.Footer, noteStyle, margin, textWidth-placeWidth-3*gap).lines
	if len(lines) > 1 {
		lines[0] += "…"
	}
	return []run{{noteStyle, margin, baseline, lines[0]}, {noteStyle, margin + textWidth - placeWidth, baseline, place}}
}

func (p *page) draw(out *gopdf.GoPdf) error {
	out.AddPage()
	out.SetLineWidth(0.4)
	out.SetGrayStroke(0.8)
	for _, y := range p.rules {
		out.Line(margin, y, margin+textWidth, y)
	}
	for _, r := range p.runs {
		if err := out.SetFont(family, "", r.size); err != nil {
			return err
		}
		out.SetTextColor(r.grey, r.grey, r.grey)
		out.SetXY(r.x, r.y)
		if err := out.Text(r.text); err != nil {
			return err
		}
	}
	return nil
}
