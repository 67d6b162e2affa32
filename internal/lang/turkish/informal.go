package turkish

import _ "embed"

// Informal holds the short, spoken and joined forms that the normalizer writes out.
//
//go:embed informal.txt
var Informal string
