package definitions

import (
	"maps"
	"slices"

	"github.com/countersign/countersign/internal/formula"
)

// ItemType says what a form field holds.
type ItemType string

// The form item types.
const (
	ItemInput     ItemType = "input"
	ItemTextarea  ItemType = "textarea"
	ItemNumber    ItemType = "number"
	ItemDate      ItemType = "date"
	ItemDatetime  ItemType = "datetime"
	ItemDaterange ItemType = "daterange"
	ItemSelect    ItemType = "select"
	ItemRadio     ItemType = "radio"
	ItemCheckbox  ItemType = "checkbox"
	ItemSwitch    ItemType = "switch"
	ItemUser      ItemType = "user"
	ItemFile      ItemType = "file"
	ItemImage     ItemType = "image"
	ItemTable     ItemType = "table"
	ItemRequest   ItemType = "request"
)

// shape is the JSON type of a stored value, as far as an empty one and conditions care.
type shape int

const (
	// otherShape is a number, a date, a choice or the like. An empty one is not stored.
	otherShape shape = iota
	textShape
	// listShape is an array of options or ids.
	listShape
	// pairShape is an array of a first and a last value. An empty one is not stored.
	pairShape
	// rowsShape is an array of objects, whose cells are fields of their own.
	rowsShape
)

// fieldType is all that the model knows of one type of field.
type fieldType struct {
	shape shape
	// convert gives the stored spelling of a value that is not blank, or says what is wrong with it.
	convert func(item *FormItem, value any) (any, *Text)
	// settings are the keys of a form item that only some types heed.
	settings []string
	// kind is what a formula takes the field for. Without one, formulas cannot read it.
	kind formula.Kind
	// fedBy are the types of a data table's column that a lookup can take its value from.
	fedBy []ItemType
	// typedConstants says that a condition's constants are read as values of the type.
	typedConstants bool
	// order compares a value with a constant by meaning. Without it, they compare as text.
	order func(value, constant operand) (order int, ordered bool)
	// samples are values to try conditions with. Without them, or if it finds none, texts are tried.
	samples func(item *FormItem, compared constants) (values []any, exact bool)
}

var fieldTypes map[ItemType]fieldType

// A table's samples are made of its columns', so this cannot be the variable's initial value.
func init() {
	only := func(t ItemType) []ItemType { return []ItemType{t} }
	spelt := []ItemType{ItemInput, ItemNumber, ItemDate}
	single := func(more ...string) []string { return append(more, "default", "uniqueBy") }
	counted := func(more ...string) []string { return append(more, "min", "max") }
	words := fieldType{
		shape: textShape, convert: fromText(anyText), settings: single("pattern"), kind: formula.Words, fedBy: spelt,
	}
	choice := func(settings ...string) fieldType {
		return fieldType{
			convert: fromText((*FormItem).choice), settings: single(settings...), kind: formula.Words, fedBy: spelt,
			samples: optionSamples,
		}
	}
	files := fieldType{shape: listShape, convert: idArray, settings: counted(), kind: formula.List}
	fieldTypes = map[ItemType]fieldType{
		ItemInput:    words,
		ItemTextarea: words,
		ItemNumber: {
			convert: (*FormItem).number, settings: single("min", "max", "scale", "runningTotal"), kind: formula.Number,
			fedBy: only(ItemNumber), typedConstants: true, order: orderNumbers, samples: numberSamples,
		},
		ItemDate: {
			convert: fromText(dateOf), settings: single(), kind: formula.Date, fedBy: only(ItemDate),
			typedConstants: true, samples: momentSamples,
		},
		ItemDatetime: {
			convert: fromText(momentOf), settings: single(),
			typedConstants: true, order: orderMoments, samples: momentSamples,
		},
		ItemDaterange: {
			shape: pairShape, convert: dateRange, settings: single(), kind: formula.Range, samples: rangeSamples,
		},
		ItemSelect: choice("options", "optionsFrom"),
		ItemRadio:  choice("options"),
		ItemCheckbox: {
			shape: listShape, convert: (*FormItem).choices, settings: counted(single("options", "optionsFrom")...),
			kind: formula.List, fedBy: spelt,
		},
		ItemSwitch: {
			convert: switchOf, settings: []string{"default"}, kind: formula.Boolean, fedBy: only(ItemSwitch),
			typedConstants: true, samples: switchSamples,
		},
		ItemUser: {
			shape: listShape, convert: idArray, settings: counted(single("userScope")...),
			kind: formula.List, fedBy: only(ItemUser),
		},
		ItemFile:  files,
		ItemImage: files,
		ItemRequest: {
			shape: listShape, convert: requestIDs, settings: counted("flowCodes", "approvedOnly", "uniqueBy"),
			kind: formula.List,
		},
		ItemTable: {
			shape: rowsShape, convert: fromText(anyText), settings: counted("columns"), kind: formula.List,
			samples: tableSamples,
		},
	}
}

// IsFedBy reports whether a lookup can fill a field of this type from a column of that one.
func (t ItemType) IsFedBy(column ItemType) bool { return slices.Contains(fieldTypes[t].fedBy, column) }

// ItemTypes lists the form item types, by name.
func ItemTypes() []ItemType { return slices.Sorted(maps.Keys(fieldTypes)) }

// Heeds reports whether a setting, such as "options", has an effect on a field of this type.
func (t ItemType) Heeds(setting string) bool { return slices.Contains(fieldTypes[t].settings, setting) }

// HoldsList reports whether a field of this type is stored as an array.
func (t ItemType) HoldsList() bool {
	shape := fieldTypes[t].shape
	return shape == listShape || shape == pairShape || shape == rowsShape
}
