package definitions

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// CheckJSON finds what no document may hold: bad syntax, bytes that are not UTF-8, and NUL.
// Go's decoder would silently replace the second, and PostgreSQL cannot store the third.
func CheckJSON(data []byte, path string) (problems Problems) {
	if !utf8.Valid(data) {
		problems.addf(path, "The text is not UTF-8. Save or send it as UTF-8.", "文本不是 UTF-8 编码，请以 UTF-8 保存或发送。")
		return problems
	}
	if json.Valid(data) && !bytes.Contains(data, []byte(`\u0000`)) {
		return nil
	}
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		problems.addf(path, "This is not valid JSON (line %d): %s.", "不是有效的 JSON（第 %d 行）：%s。", line, syntax.Error())
		return problems
	}
	var value any
	if problems = Decode(data, &value, path); problems == nil {
		findNUL(value, path, &problems)
	}
	return problems
}

func findNUL(value any, path string, problems *Problems) {
	path = Clip(path, 200)
	switch value := value.(type) {
	case string:
		if strings.ContainsRune(value, 0) {
			problems.addf(path, "Text may not hold the NUL character.", "文本不能包含 NUL 字符。")
		}
	case []any:
		for i, element := range value {
			findNUL(element, index(path, i), problems)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			findNUL(key, path, problems)
			findNUL(value[key], at(path, key), problems)
		}
	}
}

// Decode reads JSON that has passed CheckJSON, keeping numbers exact and refusing unknown keys by name.
func Decode(data []byte, into any, path string) (problems Problems) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil {
		return nil
	}
	var wrong *json.UnmarshalTypeError
	if errors.As(err, &wrong) {
		// The decoder puts the Go names of embedded structs into the path.
		keys := slices.DeleteFunc(strings.Split(wrong.Field, "."), func(key string) bool { return key != "" && key[0] >= 'A' && key[0] <= 'Z' })
		problems.addf(at(path, strings.Join(keys, ".")), "Expected %s, not %s.", "应为%s，实际是 %s。", expected(wrong.Type), Clip(wrong.Value, 40))
	} else if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		key = strings.Trim(key, `"`)
		problems.Add(at(path, key), UnknownKey(key))
	} else if isBadNumber(err) {
		problems.addf(at(path, badNumberKey(data, into)), "Expected a number, not text.", "应为数字，实际是文本。")
	} else {
		problems.addf(path, "This cannot be read: %s.", "无法解析：%s。", Clip(err.Error(), 200))
	}
	return problems
}

func isBadNumber(err error) bool {
	return err != nil && strings.HasPrefix(err.Error(), "json: invalid number literal")
}

// badNumberKey finds the key whose text is no json.Number, which the decoder's error does not name.
func badNumberKey(data []byte, into any) string {
	var object map[string]json.RawMessage
	if json.Unmarshal(data, &object) != nil {
		return ""
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		alone, _ := json.Marshal(map[string]json.RawMessage{key: object[key]}) // It was decoded from JSON.
		if isBadNumber(json.Unmarshal(alone, reflect.New(reflect.TypeOf(into).Elem()).Interface())) {
			return key
		}
	}
	return ""
}

// UnknownKey is the message for a key that has no meaning where it stands.
func UnknownKey(key string) Text {
	return Textf("The key %s is unknown. Check its spelling.", "未知的键 %s，请检查拼写。", quoted(key))
}

func expected(t reflect.Type) Text {
	switch {
	case t == reflect.TypeFor[IDList]():
		return Text{"ids, as an array or a comma string", " ID 数组或逗号分隔的 ID"}
	case t == reflect.TypeFor[json.Number](), t.Kind() == reflect.Float64:
		return Text{"a number", "数字"}
	case t.Kind() == reflect.Int, t.Kind() == reflect.Int64:
		return Text{"a whole number", "整数"}
	case t.Kind() == reflect.String:
		return Text{"text", "文本"}
	case t.Kind() == reflect.Bool:
		return Text{"true or false", " true 或 false"}
	case t.Kind() == reflect.Slice:
		return Text{"an array", "数组"}
	default:
		return Text{"an object", "对象"}
	}
}

// unwrap returns the JSON that a string holds, or the value itself. Null and blank give nil.
// A string that holds no JSON comes back as it was, with the reason.
func unwrap(data json.RawMessage, path string) (json.RawMessage, Problems) {
	var text string
	if len(data) > 0 && data[0] == '"' && json.Unmarshal(data, &text) == nil {
		inner := bytes.TrimSpace([]byte(text))
		if len(inner) == 0 {
			return nil, nil
		}
		if problems := CheckJSON(inner, path); problems != nil {
			return data, problems
		}
		data = inner
	}
	if len(data) == 0 || string(data) == "null" {
		return nil, nil
	}
	return data, nil
}

// Encode gives compact JSON without HTML escapes, the measure of every size limit.
func Encode(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}
