package datatables

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/datarows"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/text"
)

// names are the people, or the departments, that cells can hold. Ids are spelt as in a cell.
type names struct {
	// own is the name that an export writes: a login name, or a department's path.
	own map[string]string
	// levels find ids by a folded name. An earlier level goes before a later one.
	levels  [3]map[string][]string
	unknown text.Key
}

var nameQueries = map[definitions.ItemType]struct {
	sql     string
	unknown text.Key
}{
	definitions.ItemUser: {`
		SELECT user_id AS id, ARRAY[user_name, email, nick_name] AS names FROM users u
		WHERE tenant = ?0 AND NOT deleted
			AND NOT EXISTS (SELECT FROM api_keys k WHERE (k.tenant, k.key_id) = (u.tenant, u.user_id))`,
		"datatable.unknown_person"},
	datarows.Dept: {`
		WITH RECURSIVE tree AS (
			SELECT dept_id, dept_name, dept_name AS path FROM depts WHERE tenant = ?0 AND parent_id IS NULL
			UNION ALL SELECT d.dept_id, d.dept_name, tree.path || '/' || d.dept_name
			FROM depts d JOIN tree ON d.tenant = ?0 AND d.parent_id = tree.dept_id)
		SELECT dept_id AS id, ARRAY[path, dept_name] AS names FROM tree`,
		"datatable.unknown_department"},
}

// namesFor reads the names of the kinds of thing that these columns hold.
func namesFor(ctx context.Context, t *db.Tenant, columns Columns) (map[definitions.ItemType]*names, error) {
	all := map[definitions.ItemType]*names{}
	for _, column := range columns {
		query, holdsIDs := nameQueries[column.Type]
		if !holdsIDs || all[column.Type] != nil {
			continue
		}
		var rows []struct {
			ID    int64
			Names []string `bun:",array"`
		}
		if err := t.Query(query.sql).Scan(ctx, &rows); err != nil {
			return nil, fmt.Errorf("read the names for a %s column: %w", column.Type, err)
		}
		known := &names{own: map[string]string{}, levels: [3]map[string][]string{{}, {}, {}}, unknown: query.unknown}
		for _, row := range rows {
			id := strconv.FormatInt(row.ID, 10)
			known.own[id] = row.Names[0]
			for level, name := range row.Names {
				known.levels[level][nameKey(name)] = append(known.levels[level][nameKey(name)], id)
			}
		}
		all[column.Type] = known
	}
	return all, nil
}

var spacedSlash = strings.NewReplacer(" / ", "/", "／", "/")

func nameKey(name string) string {
	return datarows.Fold(spacedSlash.Replace(strings.Join(strings.Fields(name), " ")))
}

// checkIDs finds an id in a cell that stands for nothing.
func (n *names) checkIDs(cell string) *text.Text {
	for id := range strings.SplitSeq(cell, ",") {
		if _, exists := n.own[id]; !exists && id != "" {
			return new(text.Of(n.unknown, id))
		}
	}
	return nil
}

func (n *names) find(name string) []string {
	key := nameKey(name)
	for _, level := range n.levels {
		if ids := level[key]; ids != nil && key != "" {
			return ids
		}
	}
	return nil
}

// containing gives the ids that have a folded text within one of their names.
func (n *names) containing(key string) map[string]bool {
	found := map[string]bool{}
	for _, level := range n.levels {
		for name, ids := range level {
			if strings.Contains(name, key) {
				for _, id := range ids {
					found[id] = true
				}
			}
		}
	}
	return found
}

// read turns a cell of names into one of ids. A name may itself hold a comma, so the larger parts are tried first.
func (n *names) read(cell string) (string, *text.Text) {
	parts := []string{cell}
	for _, separators := range []string{";；\n", ",，、"} {
		var finer []string
		for _, part := range parts {
			if n.find(part) != nil {
				finer = append(finer, part)
			} else {
				finer = append(finer, strings.FieldsFunc(part, func(r rune) bool { return strings.ContainsRune(separators, r) })...)
			}
		}
		parts = finer
	}
	var ids []string
	for _, part := range parts {
		switch found := n.find(part); {
		case strings.TrimSpace(part) == "":
		case found == nil:
			return "", new(text.Of(n.unknown, text.Quote(strings.TrimSpace(part))))
		case len(found) > 1:
			name := text.Quote(strings.TrimSpace(part))
			return "", new(text.Of("datatable.ambiguous_name", name, n.own[found[0]], n.own[found[1]]))
		case !slices.Contains(ids, found[0]):
			ids = append(ids, found[0])
		}
	}
	return strings.Join(ids, ","), nil
}

// write is the reverse of read. One who has been deleted stays in the cell, since a blank one matches everyone.
func (n *names) write(cell string) string {
	var written []string
	for id := range strings.SplitSeq(cell, ",") {
		if name, exists := n.own[id]; exists {
			written = append(written, name)
		} else if id != "" {
			written = append(written, "#"+id)
		}
	}
	return strings.Join(written, "; ")
}
