// Package jsonstring quotes text for JSON without allocating, for output that is written token by token.
package jsonstring

import "unicode/utf8"

// Append appends s in quotes. It writes each invalid byte as U+FFFD, since JSON cannot hold it.
func Append(dst, s []byte) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	valid := utf8.Valid(s)
	for i := 0; i < len(s); i++ {
		switch b := s[i]; {
		case b == '"' || b == '\\':
			dst = append(dst, '\\', b)
		case b < ' ':
			dst = append(dst, '\\', 'u', '0', '0', hex[b>>4], hex[b&15])
		case b < utf8.RuneSelf || valid:
			dst = append(dst, b)
		default:
			r, size := utf8.DecodeRune(s[i:])
			dst, i = utf8.AppendRune(dst, r), i+size-1
		}
	}
	return append(dst, '"')
}
