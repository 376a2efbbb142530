package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/countersign/countersign/internal/rig"
)

const (
	orderLines = 50

	lookupFlow = `{"flowCode": "lookup", "flowName": "Lookup", "formItems": [
		{"field": "article", "type": "input", "required": true}, {"field": "amount", "type": "number", "required": true},
		{"field": "owner", "type": "user", "required": true, "lookup": {"table": "prices", "take": "owner", "where": [
			{"column": "article", "op": 5, "field": "article"}, {"column": "upTo", "op": 4, "field": "amount"}]}}],
		"nodes": [{"nodeId": -1, "nodeName": "Owner", "nodeType": 1, "approverType": 3, "approverId": "owner"}]}`

	orderFlow = `{"flowCode": "order", "flowName": "Order", "formItems": [
		{"field": "spare", "type": "select", "optionsFrom": {"table": "prices", "value": "article", "label": "name"}},
		{"field": "lines", "type": "table", "columns": [
			{"field": "article", "type": "input"}, {"field": "quantity", "type": "number"},
			{"field": "price", "type": "number", "required": true, "lookup": {"table": "prices", "take": "price",
				"where": [{"column": "article", "op": 5, "field": "article"}]}},
			{"field": "amount", "type": "number", "formula": "quantity * price", "scale": 2}]},
		{"field": "total", "type": "number", "formula": "sum(lines.amount)"}],
		"nodes": [{"nodeId": -1, "nodeName": "Check", "nodeType": 1, "approverId": "1"}]}`
)

// order is a form whose lines each look up another price.
func (p priceList) order(sample int) json.RawMessage {
	lines := make([]string, orderLines)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"article": %q, "quantity": %d}`, p.somewhere(sample*orderLines+i), i+1)
	}
	return json.RawMessage(`{"lines": [` + strings.Join(lines, ",") + `]}`)
}

// timeForms makes each kind of call in turn. A first round fills the caches, and does not count.
func (p priceList) timeForms(ctx context.Context, s settings, buyer person) ([]figure, error) {
	ids := map[string]int64{}
	for _, flow := range []string{lookupFlow, orderFlow} {
		stored, err := rig.Post[struct{ FlowID int64 }](ctx, p.Client, "/workflow/definition", json.RawMessage(flow))
		if err != nil {
			return nil, err
		}
		ids[flow] = stored.FlowID
	}
	if err := p.publish(ctx, "plain", askAll(buyer.id)); err != nil {
		return nil, err
	}
	small, err := buyer.start(ctx, "plain")
	if err != nil {
		return nil, err
	}
	var plain, lookup, detail, evaluate, options, search timings
	var sample int
	call := func(method, path string, body any) error {
		_, err := rig.Call[json.RawMessage](ctx, buyer.Client, rig.Request{Method: method, Path: path, Body: body})
		return err
	}
	optionsPath := fmt.Sprintf("/workflow/definition/options/%d?field=spare", ids[orderFlow])
	calls := []struct {
		took *timings
		make func() error
	}{
		{&plain, func() error {
			_, err := buyer.start(ctx, "plain")
			return err
		}},
		{&lookup, func() error {
			form := json.RawMessage(fmt.Sprintf(`{"article": %q, "amount": 186.5}`, p.somewhere(sample)))
			_, err := buyer.act(ctx, "/workflow/instance/start", formBody{FlowID: ids[lookupFlow], Title: "Part", Form: form})
			return err
		}},
		{&detail, func() error { return call(http.MethodGet, fmt.Sprint("/workflow/instance/", small.InstanceID), nil) }},
		{&evaluate, func() error {
			path := fmt.Sprint("/workflow/definition/evaluate/", ids[orderFlow])
			return call(http.MethodPost, path, formBody{Form: p.order(sample)})
		}},
		{&options, func() error { return call(http.MethodGet, optionsPath, nil) }},
		{&search, func() error { return call(http.MethodGet, optionsPath+"&q="+p.somewhere(sample), nil) }},
	}
	// The reads come after all the starts, since Temporal works on for a moment after each of those.
	for _, together := range [][2]int{{0, 2}, {2, len(calls)}} {
		for sample = range s.Samples + 1 {
			for _, one := range calls[together[0]:together[1]] {
				if err := one.took.of(one.make); err != nil {
					return nil, err
				}
			}
		}
	}
	twice := func(took, baseline timings, against, name string, count int) figure {
		return figure{
			name: fmt.Sprintf(name, count), unit: "ms",
			value: median(took[1:]), baseline: median(baseline[1:]), against: against, atMost: 2,
		}
	}
	return []figure{
		twice(lookup, plain, "a plain start", "A start with a lookup in %d rows", p.rows),
		twice(evaluate, detail, "a detail page", "`evaluate` on %d lines, each with such a lookup", orderLines),
		twice(options, detail, "a detail page", "A page of options from %d rows", p.rows),
		twice(search, detail, "a detail page", "A search for one of %d options", p.rows),
	}, nil
}
