package store

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
)

const (
	// MaxExport is how many rows an export may have.
	MaxExport  = 100_000
	exportPage = 5000
	// formsAtOnce bounds the memory that large forms take.
	formsAtOnce = 200
)

// Line is one row of a list, with its request as the caller may see it.
type Line struct {
	Instance
	Form  definitions.Form
	Items []definitions.FormItem
	// Task is set in a list of tasks, and Copy in the list of copies.
	Task *Task
	Copy *Record
}

// Listed is a row of a list that can be exported.
type Listed interface{ line() Line }

func (i Instance) line() Line { return Line{Instance: i} }
func (t ListedTask) line() Line {
	return Line{Instance: Instance{InstanceID: t.InstanceID}, Task: &t.Task}
}
func (r ListedRecord) line() Line {
	return Line{Instance: Instance{InstanceID: r.InstanceID}, Copy: &r.Record}
}

// Extract is a whole list as of one moment. It can be walked more than once.
type Extract struct {
	caller *Caller
	page   func(number int) (lines []Line, last bool, err error)
	sights map[int64]definitions.Sight
	names  map[named]string
}

// Export lets read walk the pages of a list. Using the list's own function keeps their filters and order alike.
func Export[T Listed](ctx context.Context, c *Caller, list func(*Caller, Paging) (Page[T], error), read func(*Extract) error) error {
	return c.transaction(ctx, snapshot, func(t *Tenant) error {
		// The reader may be a slow download.
		if err := t.allowStalls(ctx); err != nil {
			return err
		}
		extract := &Extract{caller: c.in(t), sights: map[int64]definitions.Sight{}, names: map[named]string{}}
		extract.page = func(number int) (lines []Line, last bool, err error) {
			page, err := list(extract.caller, Paging{PageNum: number, PageSize: exportPage})
			if page.TotalNum > MaxExport {
				return nil, true, engine.Refuse(engine.Invalid, "too_many_rows", "This list has %d rows, and an export takes %d. Narrow it, by time for example.", "该列表有 %d 行，导出最多 %d 行，请按时间等条件缩小范围。", page.TotalNum, MaxExport)
			}
			for _, row := range page.Result {
				lines = append(lines, row.line())
			}
			return lines, number >= page.TotalPage, err
		}
		return read(extract)
	})
}

// Each visits the lines in the list's order.
func (e *Extract) Each(ctx context.Context, visit func(Line) error) error {
	for number := 1; ; number++ {
		lines, last, err := e.page(number)
		if err != nil {
			return err
		}
		for chunk := range slices.Chunk(lines, formsAtOnce) {
			if err := e.visitChunk(ctx, chunk, visit); err != nil {
				return err
			}
		}
		if last {
			return nil
		}
	}
}

type instanceWithForm struct {
	Instance `bun:",extend"`

	Form json.RawMessage `bun:",scanonly"`
}

func (e *Extract) visitChunk(ctx context.Context, lines []Line, visit func(Line) error) error {
	ids := make([]int64, len(lines))
	for i, line := range lines {
		ids[i] = line.InstanceID
	}
	var rows []instanceWithForm
	err := e.caller.from(&rows).ColumnExpr("?TableColumns, i.state -> 'form' AS form").Where("i.instance_id = ANY (?) AND ?", array(ids), e.caller.visible()).Scan(ctx)
	for i := 0; i < len(lines) && err == nil; i++ {
		at := slices.IndexFunc(rows, func(row instanceWithForm) bool { return row.InstanceID == ids[i] })
		if at < 0 {
			continue
		}
		line := lines[i]
		if err = e.complete(ctx, &line, rows[at]); err == nil {
			err = visit(line)
		}
	}
	return err
}

func (e *Extract) complete(ctx context.Context, line *Line, row instanceWithForm) error {
	graph, err := e.caller.Graph(ctx, row.RevisionID)
	if err != nil {
		return err
	}
	sight := e.sights[row.InstanceID]
	if sight == nil {
		if sight, err = e.caller.sight(ctx, row.InstanceID); err != nil {
			return err
		}
		e.sights[row.InstanceID] = sight
	}
	var form definitions.Form
	if err := json.Unmarshal(row.Form, &form); err != nil {
		return err
	}
	line.Instance, line.Form, line.Items = row.Instance, sight.Form(form), sight.Items(graph.Items)
	return e.caller.nameNodes(ctx, &line.Instance)
}

type named struct {
	kind definitions.ItemType
	id   int64
}

// Name returns the name of a user or a file that a visible field holds, or "" if there is none.
func (e *Extract) Name(ctx context.Context, kind definitions.ItemType, id int64) (name string, err error) {
	if name, known := e.names[named{kind, id}]; known {
		return name, nil
	}
	source := "SELECT name FROM files WHERE tenant = ?0 AND file_id = ?1"
	if kind == definitions.ItemUser {
		source = "SELECT nick_name FROM users WHERE tenant = ?0 AND user_id = ?1"
	}
	err = e.caller.query("SELECT coalesce(("+source+"), '')", id).Scan(ctx, &name)
	e.names[named{kind, id}] = name
	return name, err
}
