package text

import (
	"bytes"
	"strings"
)

//kernel:export
const (
	// maxAddress bounds a bare domain or an e-mail address. Only its end shows
	// that it is one, so without a bound the look-ahead would have none.
	maxAddress = 128

	// maxInnerPunct bounds a run of punctuation inside a path, for the same reason.
	maxInnerPunct = 8
)

// scanAddress returns the end of the web address, e-mail address or domain at
// start, or 0. The first run is b[start:i].
func scanAddress(b []byte, start, i int) int {
	if i-start > maxAddress {
		return 0
	}
	if bytes.HasPrefix(b[i:], []byte("://")) {
		return skipPath(b, i+len("://"))
	}
	end := scanHost(b[:min(len(b), start+Lookahead)], start, i)
	if end > 0 && byteAt(b, end) == '/' {
		return skipPath(b, end)
	}
	return end
}

// scanHost returns the end of the last label that can close a domain, or 0.
func scanHost(b []byte, start, i int) (end int) {
	// After "www." or "@" the ending need not be a listed one, but a capital
	// still suggests a new sentence.
	announced := i-start == len("www") && bytes.EqualFold(b[start:i], []byte("www"))
	for dots := 0; ; {
		sep := byteAt(b, i)
		if sep != '.' && sep != '-' && sep != '_' && sep != '+' && sep != '@' || !isAlnum(b, i+1) {
			return end
		}
		label := i + 1
		i = skipRun(b, label)
		if i-start > maxAddress {
			return end
		}
		switch sep {
		case '@':
			announced, dots = true, 1
		case '.':
			dots++
			if domains.has(b[label:i]) || announced && dots > 1 && 'a' <= b[label] && b[label] <= 'z' {
				end = i
			}
		}
	}
}

// skipPath returns the end of an address whose scheme or host ends at i. It
// leaves out closing punctuation, which belongs to the sentence.
func skipPath(b []byte, i int) int {
	end, open := i, 0
	for i-end <= maxInnerPunct {
		switch c := byteAt(b, i); {
		case isAlnum(b, i):
			i = skipRun(b, i)
		case c == '/' || c == '=':
			i++
		case c == ')' && open > 0:
			i++
			open--
		case c == '(':
			i++
			open++
			continue
		case strings.IndexByte("-._~:?#@!$&*+,;%", c) >= 0:
			i++
			continue
		default:
			return end
		}
		end = i
	}
	return end
}
