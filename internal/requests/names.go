package requests

import (
	"context"
	"fmt"
	"strconv"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/directory"
	"github.com/countersign/countersign/internal/notify"
	"github.com/countersign/countersign/internal/template"
)

// NamesIn reads the names of the people, the files and the related requests that a checked form holds.
func NamesIn(
	ctx context.Context, t *db.Tenant, graph *definitions.Graph, form definitions.Form,
) (names template.Names, err error) {
	held := func(types ...definitions.ItemType) (ids []int64) {
		for _, id := range graph.IDsIn(form, types...) {
			ids = append(ids, id)
		}
		return ids
	}
	names.Users, err = namesByID(ctx, t, "user_id AS id, nick_name AS name FROM users", held(definitions.ItemUser))
	if err != nil {
		return names, err
	}
	fileIDs := held(definitions.ItemFile, definitions.ItemImage)
	names.Files, err = namesByID(ctx, t, "file_id AS id, name FROM files", fileIDs)
	if err != nil {
		return names, err
	}
	const titles = "instance_id AS id, " + notify.NumberedTitle + " AS name FROM instances i"
	names.Requests, err = namesByID(ctx, t, titles, held(definitions.ItemRequest))
	return names, err
}

func namesByID(ctx context.Context, t *db.Tenant, source string, ids []int64) (map[string]string, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	var rows []directory.Named
	query := "SELECT * FROM (SELECT " + source + " WHERE tenant = ?0) named WHERE id = ANY (?1)"
	if err := t.Query(query, db.Array(ids)).Scan(ctx, &rows); err != nil {
		return nil, fmt.Errorf("read the names in a form: %w", err)
	}
	names := map[string]string{}
	for _, row := range rows {
		names[strconv.FormatInt(row.ID, 10)] = row.Name
	}
	return names, nil
}
