package main

import (
	"context"
	"fmt"
	"net/url"

	"github.com/countersign/countersign/internal/rig"
)

const (
	// Each rare word is in this many requests, in both databases. Its letters are common in the others.
	rareIn = 10

	// writeWords gives each copy a number, six words of three syllables and twelve of 3,000 Chinese characters.
	writeWords = `
		INSERT INTO search_entries (tenant, instance_id, part, words)
		SELECT tenant, instance_id, 0, concat_ws(' ', 'po-2026-' || instance_id,
			(SELECT string_agg(syllable() || syllable() || syllable(), ' ')
			FROM generate_series(1, 6) WHERE instance_id > 0),
			(SELECT string_agg(chr(19968 + (3000 * random() ^ 2)::int), '')
			FROM generate_series(1, 12) WHERE instance_id > 0))
		FROM instances WHERE instance_id >= %d`
	syllableFunction = `
		CREATE FUNCTION syllable() RETURNS text LANGUAGE sql
		RETURN substr('tnsrldmkpb', 1 + floor(10 * random())::int, 1) ||
			substr('aeiou', 1 + floor(5 * random())::int, 1)`
	// plantRareWords takes the oldest requests of one person, which a walk from the newest would meet last.
	plantRareWords = `
		UPDATE search_entries SET words = words || ' tamarinds 上海鑫源公司' WHERE instance_id IN (
			SELECT instance_id FROM instances WHERE apply_user_id = %d AND instance_id >= %d ORDER BY 1 LIMIT %d)`
	// Building the index afterwards takes a fraction of the time of keeping it up.
	setIndexAside = `
		CREATE TEMPORARY TABLE aside AS SELECT pg_get_indexdef('search_entries_keys'::regclass) AS definition;
		DROP INDEX search_entries_keys`
	rebuildIndex = "DO $$ BEGIN EXECUTE (SELECT definition FROM aside); END $$"
)

// measureSearch looks for the same few requests in a short past and in a long one.
func measureSearch(ctx context.Context, s settings, r *rig.Rig) (figures []figure, err error) {
	reader, model, err := workAWhile(ctx, s, r)
	if err != nil {
		return nil, err
	}
	var addresses [2]string
	for i, requests := range []int{s.Few, s.Many} {
		progress("storing and indexing %d requests", requests)
		name := fmt.Sprint("requests_", requests)
		if err := storeTexts(ctx, r, name, model, requests, reader.id); err != nil {
			return nil, err
		}
		api, err := r.API(ctx, name, "--database-url", r.Postgres.URL(name))
		if err != nil {
			return nil, err
		}
		addresses[i] = api.URL
	}
	for _, search := range []struct{ name, user, word string }{
		{"Search for a rare word", "admin", "Tamarind"},
		{"Search for two Chinese characters", "admin", "鑫源"},
		{"A member's search for a rare word", "reader", "Tamarind"},
	} {
		var clients [2]rig.Client
		for i, address := range addresses {
			if clients[i], err = rig.Login(ctx, address, search.user, rig.Password); err != nil {
				return nil, err
			}
		}
		var took [2]timings
		for sample := range 2 * s.Samples {
			find := func() error { return findRare(ctx, clients[sample%2], search.word) }
			if err := took[sample%2].of(find); err != nil {
				return nil, err
			}
		}
		figures = append(figures, figure{
			name: fmt.Sprintf("%s, %d requests", search.name, s.Many), unit: "ms",
			value: median(took[1]), baseline: median(took[0]), against: fmt.Sprint(s.Few, " requests"), atMost: 3,
		})
	}
	return figures, nil
}

func storeTexts(ctx context.Context, r *rig.Rig, name string, model past, requests int, readerID int64) error {
	// However short the past, the reader has made enough requests for the rare words.
	requests = max(requests, rareIn*len(model.people))
	if err := model.copyRows(ctx, r, name, requests, "instances", "participants"); err != nil {
		return err
	}
	return execute(ctx, r.Postgres.URL(name),
		"SET session_replication_role = replica", "SET maintenance_work_mem = '1GB'", "SELECT setseed(0)",
		syllableFunction, setIndexAside, fmt.Sprintf(writeWords, firstCopy),
		fmt.Sprintf(plantRareWords, readerID, firstCopy, rareIn), rebuildIndex, "VACUUM ANALYZE", "CHECKPOINT")
}

func findRare(ctx context.Context, client rig.Client, word string) error {
	page, err := rig.Get[rig.Page[reply]](ctx, client, "/workflow/instance/list?q="+url.QueryEscape(word))
	if err == nil && len(page.Result) != rareIn {
		return fmt.Errorf("%q was found in %d requests instead of %d", word, len(page.Result), rareIn)
	}
	return err
}
