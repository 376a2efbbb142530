package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnEditorFindsRowsAndHasPastedCellsRead(t *testing.T) {
	w := newWorld(t)
	m, finance := newMatrix(w), w.user("finance")
	require.True(t, finance.get("/getInfo").Get("readsDataTables").Bool())
	require.False(t, w.user("ann").get("/getInfo").Get("readsDataTables").Bool())

	for query, want := range map[string]string{
		"q=LAB": "[2,[1,2]]", "q=lab&pageSize=1&pageNum=2": "[2,[2]]", "q=cat": "[1,[3]]", "q=nothing": "[0,[]]", "": "[3,[1,2,3]]",
	} {
		require.Equal(t, want, finance.get("%s?%s", m.rows, query).Get("[totalNum,rowNumbers]").Raw, query)
	}

	who := finance.get("/workflow/datatable/%d", m.tableID).Get("columns.2.columnId").Str
	cells := list{obj{"columnId": who, "text": " Bob; ann\u00a0"}, obj{"columnId": who, "text": "nobody"}}
	read := finance.post("/workflow/datatable/cells", obj{"tableId": m.tableID, "cells": cells})
	require.Equal(t, fmt.Sprintf("[%d,%d]", w.user("bob").id, w.user("ann").id), read.Get("0.value").Raw)
	require.Contains(t, read.Get("1.problem").Str, "nobody")
}

func TestATableTellsItsUpcomingRevisionsAndItsReaders(t *testing.T) {
	w := newWorld(t)
	m := newMatrix(w)
	m.start(order("Lab", 1))
	for _, year := range []string{"2099", "2098", "2099"} {
		w.admin.put(m.rows, obj{"rows": w.onlyRow("eve"), "effectiveTime": year + "-01-01T00:00:00Z"})
	}
	table := w.admin.get("/workflow/datatable/%d", m.tableID)
	require.Equal(t, "[1,[3,4]]", table.Get("[effectiveRevision,upcoming.#.revision]").Raw)
	w.admin.put("/workflow/datatable", table.Raw)
	require.Equal(t, []string{"4", "3", "2", "1"}, w.admin.column("rows.revision", "/system/audit/list?kind=data_table"))

	impact := w.admin.get("/system/dependents/datatable/%d", m.tableID)
	require.Contains(t, impact.Get("refusal").Str, "Authority")
	require.Equal(t, `[["flows","requests"],[1,1]]`, impact.Get("[groups.#.name,groups.#.count]").Raw)
}
