package text

// IsTag reports whether a token is a hashtag or a handle, perhaps with a suffix.
func IsTag(token []byte) bool {
	return len(token) > 1 && startsTag(token[0]) && scanTag(token, 0) == len(token)
}

func startsTag(c byte) bool { return c == '#' || c == '@' }

// scanTag returns the end of the hashtag or handle whose sign is at start, or 0.
func scanTag(b []byte, start int) int {
	name := start + 1
	// It needs a letter, so that #1 stays a number.
	i := name
	for i-name < maxAddress && (byteAt(b, i) == '_' || is(b, i, digit)) {
		_, size := classAt(b, i)
		i += size
	}
	if i-name >= maxAddress || !is(b, i, letter) {
		return 0
	}
	i = skipRun(b, name)
	if i > name && scanAddress(b, name, i) > 0 { // @ornek.com names a domain
		return 0
	}
	for byteAt(b, i) == '_' {
		i = skipRun(b, i+1)
	}
	return skipSuffix(b, i)
}
