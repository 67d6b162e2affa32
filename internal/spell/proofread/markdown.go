package proofread

import (
	"bytes"
	"regexp"
	"slices"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	markdownParser = newParser(parser.DefaultBlockParsers())
	plainParser    = newParser(plainBlocks())

	htmlTag     = regexp.MustCompile(`(?s)<!--.*?-->|<(?:[^<>"]|"[^"]*")*>`)
	htmlCode    = regexp.MustCompile(`(?is)<(?:code|pre|kbd|samp|script|style)\b.*?</(?:code|pre|kbd|samp|script|style)>`)
	frontMatter = regexp.MustCompile(`(?s)\A---\r?\n\w+:.*?\n---\r?\n`)
)

const byteOrderMark = "\uFEFF"

func newParser(blocks []util.PrioritizedValue) parser.Parser {
	inlines := parser.DefaultInlineParsers()
	for i := range inlines {
		if inlines[i].Value == parser.NewCodeSpanParser() {
			inlines[i].Value = codeSpans{parser.NewCodeSpanParser()}
		}
	}
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
}

// plainBlocks reads an indented line as a paragraph.
func plainBlocks() []util.PrioritizedValue {
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(b util.PrioritizedValue) bool {
		return b.Value == parser.NewCodeBlockParser()
	})
	for i := range blocks {
		if blocks[i].Value == parser.NewParagraphParser() {
			blocks[i].Value = indentedParagraphs{parser.NewParagraphParser()}
		}
	}
	return blocks
}

type indentedParagraphs struct{ parser.BlockParser }

func (indentedParagraphs) CanAcceptIndentedLine() bool { return true }

// codeSpans opens no code inside a word, where a backtick is typed for an apostrophe.
type codeSpans struct{ parser.InlineParser }

func (c codeSpans) Parse(parent ast.Node, block mdtext.Reader, pc parser.Context) ast.Node {
	if before := block.PrecendingCharacter(); unicode.IsLetter(before) || unicode.IsDigit(before) {
		return nil
	}
	return c.InlineParser.Parse(parent, block, pc)
}

// A markup finds the prose in the successive parts of one text.
type markup struct {
	parser parser.Parser
	open   []byte // the first lines of the blocks that the last part left open
}

// prose returns a copy of a part with a space for each byte of code and markup.
func (m *markup) prose(p part) []byte {
	source := slices.Concat(m.open, p.text)
	if p.offset == 0 && bytes.HasPrefix(source, []byte(byteOrderMark)) {
		copy(source, "\n\n\n") // the mark would hide a fence on the first line
	}
	prose := slices.Clone(source)
	blank(prose)
	document := m.parser.Parse(mdtext.NewReader(source))
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // no visit fails
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			copy(prose[n.Segment.Start:], source[n.Segment.Start:n.Segment.Stop])
		case *ast.HTMLBlock:
			// The lower types are scripts, comments and declarations.
			if lines := n.Lines(); n.HTMLBlockType >= ast.HTMLBlockType6 {
				start, stop := lines.At(0).Start, lines.At(lines.Len()-1).Stop
				copy(prose[start:], source[start:stop])
				blankMatches(prose[start:stop], source[start:stop], htmlTag)
			}
		}
		return ast.WalkContinue, nil
	})
	blankMatches(prose, source, htmlCode)
	if p.offset == 0 {
		blankMatches(prose, source, frontMatter)
	}
	prose = prose[len(m.open):]
	m.open = openers(document, source)
	return prose
}

func blank(b []byte) {
	for i := range b {
		if b[i] != '\n' {
			b[i] = ' '
		}
	}
}

func blankMatches(prose, source []byte, pattern *regexp.Regexp) {
	for _, match := range pattern.FindAllIndex(source, -1) {
		blank(prose[match[0]:match[1]])
	}
}

// openers returns the first line of each block that is open at the end of source.
// Put before the next part, they bring the parser back into those blocks.
func openers(document ast.Node, source []byte) (lines []byte) {
	const longestLine, longest = 256, 4096
	previous := -1
	for n := document.LastChild(); n != nil && n.Type() == ast.TypeBlock && len(lines) < longest; n = n.LastChild() {
		start := bytes.LastIndexByte(source[:max(n.Pos(), 0)], '\n') + 1
		line, rest, _ := bytes.Cut(source[start:], []byte("\n"))
		if start != previous && isOpen(n, len(rest) == 0, len(source)) {
			lines = append(lines, line[:min(len(line), longestLine)]...)
			lines = append(lines, '\n')
			previous = start
		}
	}
	return lines
}

func isOpen(n ast.Node, onLastLine bool, end int) bool {
	switch n.Kind() {
	case ast.KindListItem:
		return true
	case ast.KindFencedCodeBlock, ast.KindHTMLBlock:
		lines := n.Lines()
		return onLastLine || lines.Len() > 0 && lines.At(lines.Len()-1).Stop == end
	}
	return false
}
