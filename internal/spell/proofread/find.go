package proofread

import "context"

// A Misspelling is the word at the bytes [Start, End) of a text.
type Misspelling struct {
	Text        string   `json:"text"`
	Start       int      `json:"start"`
	End         int      `json:"end"`
	Suggestions []string `json:"suggestions"` // best first, and never nil
}

// Find returns what Report would write about a text, with up to n suggestions for
// each word. It works on the calling goroutine.
func Find(ctx context.Context, speller Speller, text string, n int) ([]Misspelling, error) {
	found, answers := []Misspelling{}, map[string][]string{}
	for _, x := range prose([]byte(text)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		token := text[x.start:x.end]
		if speller.Correct(token) {
			continue
		}
		if answers[token] == nil {
			answers[token] = append([]string{}, speller.Suggest(token, n)...)
		}
		found = append(found, Misspelling{token, x.start, x.end, answers[token]})
	}
	return found, nil
}
