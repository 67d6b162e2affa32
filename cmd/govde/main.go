// Govde is a lemmatizer for Turkish. Run "govde --help" for its commands.
package main

import (
	"os"

	"github.com/govde-nlp/govde/internal/app/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
