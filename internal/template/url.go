package template

import (
	"net/url"
	"strings"
)

// stand takes a placeholder's place while a URL's structure is looked at.
const stand = "x"

// CheckURL checks the template of a request's address. Its scheme and host must be fixed.
func CheckURL(source string) error { return checkAddress(source, false) }

// CheckLink is CheckURL for a button, which may also lead to a path within the product.
func CheckLink(source string) error { return checkAddress(source, true) }

func checkAddress(source string, mayBeLocal bool) error {
	if err := CheckText(source, Automation); err != nil {
		return err
	}
	fixed, _, templated := strings.Cut(source, "{{")
	address, err := url.Parse(skeleton(source))
	// Browsers read a backslash as a slash, so "/\host" would leave the product.
	if err != nil || strings.Contains(source, `\`) {
		return fault("This is not a valid address.", "不是有效的地址。")
	}
	if mayBeLocal && strings.HasPrefix(fixed, "/") && !strings.HasPrefix(fixed, "//") {
		return nil
	}
	if _, rest, _ := strings.Cut(fixed, "://"); templated && !strings.ContainsAny(rest, "/?#") {
		return fault("The host must be written out: put placeholders after the first / or ?.", "主机名必须写明，占位符只能出现在第一个 / 或 ? 之后。")
	}
	if (address.Scheme != "http" && address.Scheme != "https") || address.Hostname() == "" {
		return fault("The address must start with https:// or http://.", "地址须以 https:// 或 http:// 开头。")
	}
	return nil
}

func skeleton(source string) string {
	parts, _ := parse(source)
	var out strings.Builder
	for _, p := range parts {
		if p.path != nil {
			p.text = stand
		}
		out.WriteString(p.text)
	}
	return out.String()
}

func segments(address string) []string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	return strings.Split(address, "/")
}

// URL renders an address with its values percent-encoded. Servers resolve ".", ".." and empty
// segments even when they are encoded, so a value that makes one is refused.
func URL(source string, vars Vars) (string, error) {
	address, err := render(source, vars, func(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") })
	if err != nil {
		return "", err
	}
	written := segments(skeleton(source))
	for i, segment := range segments(address) {
		if plain, _ := url.PathUnescape(segment); segment != written[i] && (plain == "" || plain == "." || plain == "..") {
			return "", fault("A value would make the path segment %q, and so change the address's depth.", "变量值会形成路径段 %q，从而改变地址的层级。", segment)
		}
	}
	return address, nil
}
