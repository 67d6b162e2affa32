package server

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"io"
	"strings"
)

var (
	//go:embed page/index.html
	pageHTML string
	//go:embed page/style.css
	pageStyle string
	//go:embed page/script.js
	pageScript string
	//go:embed page/wording.json
	pageWording string
)

// A page is one document with its style and script inside, so it needs one route.
// Its policy lets the browser run those two, call the service, and do nothing else.
type page struct{ html, policy string }

func newPage(c Config) page {
	// A browser hashes them after changing line ends, which a checkout may have changed too.
	style, script := strings.ReplaceAll(pageStyle, "\r\n", "\n"), strings.ReplaceAll(pageScript, "\r\n", "\n")
	features := append(append(onlyIf(c.Index != nil, "search"), onlyIf(c.Senses != nil, "define")...), onlyIf(c.Token != "", "token")...)
	return page{
		html: strings.NewReplacer("{{style}}", style, "{{script}}", script, "{{wording}}", pageWording,
			"{{features}}", strings.Join(features, " ")).Replace(pageHTML),
		policy: "default-src 'none'; style-src " + hashSource(style) + "; script-src " + hashSource(script) +
			"; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'" +
			"; require-trusted-types-for 'script'",
	}
}

func hashSource(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (p page) serve(x *exchange) error {
	h := x.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Content-Security-Policy", p.policy)
	h.Set("Cache-Control", "no-cache")
	_, _ = io.WriteString(x, p.html) // the exchange notes a failure
	return nil
}
