package api

import (
	"time"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/numbers"
)

type numberQuery struct {
	NumberFormat string `query:"numberFormat" example:"PO-{yyyy}-{00000}"`
	Timezone     string `query:"timezone" doc:"The definition's. UTC by default."`
}

// NextNumber is what a format would give a request that started now.
type NextNumber struct {
	Number string `json:"number" doc:"Blank without a format."`
}

func readNextNumber(c *call, in *numberQuery) (next NextNumber, err error) {
	settings := definitions.Settings{NumberFormat: in.NumberFormat, Timezone: in.Timezone}
	if err := flows.RefuseDefinition(settings.CheckNumbering()); err != nil {
		return next, err
	}
	if series, numbered := settings.NumberSeriesAt(time.Now()); numbered {
		next.Number, err = numbers.Next(c, c.Tenant, series)
	}
	return next, err
}
