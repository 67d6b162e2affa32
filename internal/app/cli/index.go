package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/govde-nlp/govde/internal/format/decode"
	"github.com/govde-nlp/govde/internal/search/index"
)

func newIndex() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "index --index DIR [PATH...]",
		Short: "Add documents to a search index",
		Long: `Add documents to an index for govde search, creating it if need be.

A text file is one document, whose id is its path. JSON Lines (.jsonl, .ndjson, and
standard input) has a document on each line, with "_id", "title" and "text". A folder
stands for the files under it, except hidden and binary ones. A document replaces
any with the same id.

If the dictionary, the model, the convention or the analyzer has changed, the documents
already in the index are reindexed from their stored text.`,
		Example: `  govde index --index idx notes/ corpus.jsonl.gz
  govde index --index idx --reindex --dict words.txt`,
	}
	dir := addIndexFlag(cmd)
	analyzer := addChoice(cmd, "analyzer", "how terms are made; an existing index keeps its own unless this is given",
		[]option[string]{{"hybrid", index.Hybrid}, {"lemma", index.Lemma}})
	format := addChoice(cmd, "input", "input format; auto goes by the extension",
		[]option[string]{{"auto", "auto"}, {"text", "text"}, {"jsonl", "jsonl"}})
	reindex := cmd.Flags().Bool("reindex", false, "add nothing, and only bring an existing index up to date")
	hw := addProcessorFlags(cmd)
	lang := addLanguageFlags(cmd)
	files := addEncodingFlag(cmd)

	cmd.RunE = withPlainErrors(func(cmd *cobra.Command, paths []string) error {
		switch {
		case *dir == "":
			return errNoIndexFlag
		case *reindex && len(paths) > 0:
			return usageError{errors.New("--reindex takes no paths")}
		}
		if lang.model == "" {
			lang.prefer(index.KeptConvention(*dir))
		}
		config, err := lang.config()
		if err != nil {
			return err
		}
		config.Threads = int(hw.threads)
		var inputs []input
		if *reindex {
			err = index.Check(*dir)
		} else {
			inputs, err = files.findDocuments(paths, *dir)
		}
		if err != nil {
			return err
		}
		name := ""
		if cmd.Flags().Changed("analyzer") {
			name = analyzer.value
		}
		w, err := index.NewWriter(*dir, name, config)
		if err != nil {
			return err
		}
		if why := w.Mismatch(); why != "" {
			warn(cmd, "%s; reindexing its documents", why)
		}
		skipped, err := addDocuments(w, inputs, format.value)
		counts, closing := w.Close()
		for _, why := range skipped {
			warn(cmd, "skipped %s", withoutControls(why.Error()))
		}
		if closing != nil {
			return closing
		}
		if counts.Duplicates > 0 {
			warn(cmd, "duplicate ids: %d; the last document with each id was kept", counts.Duplicates)
		}
		cmd.PrintErrf("%d added, %d updated, %d reindexed; %d in the index\n", counts.Added, counts.Updated, counts.Reindexed, counts.Total)
		return err
	})
	return cmd
}

var errNoIndexFlag = usageError{errors.New("name the index's folder with --index")}

func addIndexFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("index", "", "the index's `folder` (required)")
}

// withPlainErrors keeps the names in a folder from steering the terminal.
func withPlainErrors(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if err == nil {
			return nil
		}
		lines := strings.Split(err.Error(), "\n")
		for i := range lines {
			lines[i] = withoutControls(lines[i])
		}
		if plain := strings.Join(lines, "\n"); plain != err.Error() {
			return errors.New(plain)
		}
		return err
	}
}

// findDocuments is find with folders, in which it passes over the index itself.
func (f *files) findDocuments(paths []string, index string) ([]input, error) {
	if len(paths) == 0 {
		return f.find(nil)
	}
	own, _ := os.Stat(index) // nil until the index exists
	var found []string
	for _, root := range paths {
		if info, err := os.Stat(root); root == "-" || err != nil || !info.IsDir() {
			found = append(found, root)
			continue
		}
		root += string(filepath.Separator) // follows a link to a folder
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return input{path: path}.explain(err)
			}
			hidden := path != root && strings.HasPrefix(entry.Name(), ".")
			info, err := os.Stat(path)
			switch {
			case entry.IsDir() && (hidden || os.SameFile(info, own)):
				return filepath.SkipDir
			case err == nil && !hidden && info.Mode().IsRegular():
				if path == "-" {
					path = "./-"
				}
				found = append(found, path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("there are no files in %s", strings.Join(paths, ", "))
	}
	return f.find(found)
}

// addDocuments passes over inputs that turn out to be binary, and says why.
func addDocuments(w *index.Writer, inputs []input, format string) (skipped []error, err error) {
	bar := startProgress(inputs)
	defer bar.stop()
	for _, in := range inputs {
		if format == "jsonl" || format == "auto" && (in.path == "-" || in.namedJSONLines()) {
			err = readRecords(in, bar, w.Add)
		} else {
			err = in.read(bar, func(r io.Reader) error {
				text, err := io.ReadAll(io.LimitReader(r, index.MaxDocument+1))
				if errors.As(err, new(*decode.BinaryError)) {
					skipped = append(skipped, err)
					return nil
				} else if err != nil {
					return err
				}
				d := index.Document{ID: filepath.ToSlash(filepath.Clean(in.path)), Text: string(text)}
				err = w.Add(d)
				if errors.As(err, new(index.Refusal)) {
					return in.explain(err)
				}
				return err
			})
		}
		if err != nil {
			break
		}
	}
	return skipped, err
}
