package api

import "github.com/countersign/countersign/engine"

// Decoding and validating cost up to a kilobyte a value, and 2 MiB hold a million values. The largest
// definition, all approver ids, has fewer than maxValues.
const (
	maxValues = 300_000
	// maxPublicValues is for callers who have not logged in.
	maxPublicValues = 100
	// maxEntries bounds the body's own keys and each of its lists. Forms lie deeper.
	maxEntries = 10_000
)

// checkCrowding counts a body's values without decoding them. Bad syntax is left to the decoder.
func checkCrowding(body []byte, limit int) error {
	var values, depth int
	var entries [3]int
	var inString, inList bool
	for i := 0; i < len(body); i++ {
		switch char := body[i]; {
		case inString && char == '\\':
			i++
		case char == '"':
			inString = !inString
		case inString:
		case char == '{' || char == '[':
			values++
			if depth++; depth == 2 {
				entries[2], inList = 0, char == '['
			}
		case char == '}' || char == ']':
			depth--
		case char == ',':
			values++
			if depth == 1 || (depth == 2 && inList) {
				entries[depth]++
			}
		}
		if max(entries[1], entries[2]) >= maxEntries {
			return engine.Refuse(engine.TooLarge, "request_too_large", "A list in a request may have at most %d entries, and most have a lower limit.", "请求中的列表最多 %d 项，多数列表的上限更低。", maxEntries)
		} else if values > limit {
			return engine.Refuse(engine.TooLarge, "request_too_large", "This request may hold at most %d JSON values.", "该请求最多包含 %d 个 JSON 值。", limit)
		}
	}
	return nil
}
