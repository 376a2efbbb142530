package assist

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/countersign/countersign/definitions"
)

type sketchColumn struct {
	Field    string               `json:"field"`
	Label    string               `json:"label"`
	Type     definitions.ItemType `json:"type" enum:"input,textarea,number,date,datetime,daterange,select,radio,checkbox,switch,user,file,image"`
	Required bool                 `json:"required"`
	Options  []sketchOption       `json:"options" nullable:"false"`
}

type sketchItem struct {
	Field    string               `json:"field"`
	Label    string               `json:"label"`
	Type     definitions.ItemType `json:"type" enum:"input,textarea,number,date,datetime,daterange,select,radio,checkbox,switch,user,file,image,table,request"`
	Required bool                 `json:"required"`
	Options  []sketchOption       `json:"options" nullable:"false"`
	Columns  []sketchColumn       `json:"columns" nullable:"false" doc:"For a table only."`
}

type sketchOption struct {
	Value definitions.Scalar `json:"value"`
	Label definitions.Scalar `json:"label" doc:"Empty if people read the value itself."`
}

// UnmarshalJSON also takes the bare value that a model in JSON mode tends to write.
func (o *sketchOption) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, &o.Value)
	}
	type plain sketchOption
	return json.Unmarshal(data, (*plain)(o))
}

func (s sketchItem) item() definitions.FormItem {
	item := sketchColumn{s.Field, s.Label, s.Type, s.Required, s.Options}.item()
	for _, column := range s.Columns {
		item.Columns = append(item.Columns, column.item())
	}
	return item
}

func (s sketchColumn) item() definitions.FormItem {
	item := definitions.FormItem{Field: s.Field, Label: s.Label, Type: s.Type, Required: s.Required}
	labels := map[string]string{}
	for _, option := range s.Options {
		value, label := strings.TrimSpace(string(option.Value)), strings.TrimSpace(string(option.Label))
		if item.Options = append(item.Options, value); label != "" && label != value {
			labels[value], item.OptionLabels = label, labels
		}
	}
	return item
}
