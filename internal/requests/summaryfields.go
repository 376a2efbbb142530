package requests

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/template"
	"github.com/countersign/countersign/internal/visibility"
)

// summariesAtOnce bounds the memory that large values take.
const summariesAtOnce = 20

// summaries are what one reader sees of some requests' summaryFields, by request.
type summaries map[int64][]template.SummaryField

// Summarized is a row of a list, which shows its request's summaryFields.
type Summarized[T any] interface {
	*T
	// summarized gives the row's request, that request's revision, and the place for its summary.
	summarized() (instanceID, revisionID int64, summary *[]template.SummaryField)
}

func (i *Instance) summarized() (int64, int64, *[]template.SummaryField) {
	return i.InstanceID, i.RevisionID, &i.Summary
}

func (t *ListedTask) summarized() (int64, int64, *[]template.SummaryField) {
	return t.InstanceID, t.RevisionID, &t.Summary
}

func (r *ListedRecord) summarized() (int64, int64, *[]template.SummaryField) {
	return r.InstanceID, r.RevisionID, &r.Summary
}

// AddSummaries gives the rows of a page the summaryFields that the caller may see.
func AddSummaries[T any, Row Summarized[T]](ctx context.Context, c *auth.Caller, rows []T) error {
	revisions := map[int64]int64{}
	for i := range rows {
		instanceID, revisionID, _ := Row(&rows[i]).summarized()
		revisions[instanceID] = revisionID
	}
	found, err := readSummaries(ctx, c, revisions)
	for i := range rows {
		instanceID, _, summary := Row(&rows[i]).summarized()
		*summary = found[instanceID]
	}
	return err
}

// summarySource is a request with the values of its summaryFields.
type summarySource struct {
	InstanceID, FlowID int64
	// NodeIDs are where the reader has a part in it.
	NodeIDs []int64 `bun:"node_ids,array"`
	Form    json.RawMessage
	Labels  definitions.Labels `bun:",type:json"`
}

// readSummaries takes the revision of each request. It reads no form of a flow without summaryFields.
func readSummaries(ctx context.Context, c *auth.Caller, revisions map[int64]int64) (summaries, error) {
	graphs := map[int64]*definitions.Graph{}
	for instanceID, revisionID := range revisions {
		graph, err := flows.Graph(ctx, c.Tenant, revisionID)
		if err != nil {
			return nil, err
		}
		if len(graph.SummaryFields) > 0 {
			graphs[instanceID] = graph
		}
	}
	found := summaries{}
	for ids := range slices.Chunk(slices.Collect(maps.Keys(graphs)), summariesAtOnce) {
		sources, err := readSummarySources(ctx, c, ids, graphs)
		if err != nil {
			return nil, fmt.Errorf("read the summary fields: %w", err)
		}
		for _, source := range sources {
			if found[source.InstanceID], err = source.inWords(ctx, c, graphs[source.InstanceID]); err != nil {
				return nil, fmt.Errorf("word the summary fields of request %d: %w", source.InstanceID, err)
			}
		}
	}
	return found, nil
}

func readSummarySources(
	ctx context.Context, c *auth.Caller, ids []int64, graphs map[int64]*definitions.Graph,
) (sources []summarySource, err error) {
	wanted := map[int64]definitions.Words{}
	for _, id := range ids {
		wanted[id] = graphs[id].SummaryFields
	}
	err = c.Query(`
		SELECT instance_id, flow_id, state #> '{kept,labels}' AS labels,
			ARRAY(
				SELECT node_id FROM participants p WHERE (p.tenant, p.user_id, p.instance_id) = (?0, ?2, i.instance_id)
			) AS node_ids,
			(SELECT json_object_agg(key, i.state #> ARRAY['form', key])
			FROM jsonb_array_elements_text(?3::jsonb -> instance_id::text) key) AS form
		FROM instances i WHERE tenant = ?0 AND instance_id = ANY (?1) AND ?4`,
		db.Array(ids), c.ID, db.JSON(wanted), visibility.Requests(c)).Scan(ctx, &sources)
	return sources, err
}

func (s summarySource) inWords(
	ctx context.Context, c *auth.Caller, graph *definitions.Graph,
) ([]template.SummaryField, error) {
	var form definitions.Form
	if err := json.Unmarshal(s.Form, &form); err != nil {
		return nil, err
	}
	visible := graph.SightFrom(s.NodeIDs)
	if c.Monitors(s.FlowID) {
		visible = definitions.SeesAll
	}
	var items []definitions.FormItem
	shown := definitions.Form{}
	for _, field := range graph.SummaryFields {
		if !visible(field) {
			continue
		}
		items, shown[field] = append(items, *graph.Item(field)), form[field]
		// More entries than this cannot fit on the line, so they need no names.
		if entries, isList := form[field].([]any); isList {
			shown[field] = entries[:min(len(entries), template.SummaryLength)]
		}
	}
	names, err := NamesIn(ctx, c.Tenant, graph, shown)
	return template.Summary(c.Language, s.Labels.On(items), shown, names), err
}
