// Command normalize measures the normalizer on the data folder's news and tweets.
//
//	go run -C tools ./normalize -data DATA
package main

import (
	"flag"
	"fmt"
	"log"
	"slices"
	"strings"
	"unicode"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/tools/internal/data"
)

func main() {
	dir := flag.String("data", "", "the data folder")
	verbose := flag.Bool("v", false, "print each miss")
	flag.Parse()
	log.SetFlags(0)
	miss := func(...any) {}
	if *verbose {
		miss = log.Println
	}
	r, err := measure(*dir, miss)
	if err != nil {
		log.Fatal("normalize: ", err)
	}
	fmt.Printf("news in ASCII  words right    %.2f%%\n", r.restored)
	fmt.Printf("correct news   words changed  %.2f%%\n", r.changed)
	fmt.Printf("tweets         words right    %.2f%%\n", r.tweets)
}

// result holds percentages of words.
type result struct{ restored, changed, tweets float64 }

var toASCII = strings.NewReplacer(
	"ç", "c", "ğ", "g", "ı", "i", "ö", "o", "ş", "s", "ü", "u", "â", "a", "î", "i", "û", "u",
	"Ç", "C", "Ğ", "G", "İ", "I", "Ö", "O", "Ş", "S", "Ü", "U", "Â", "A", "Î", "I", "Û", "U",
)

func measure(dir string, miss func(...any)) (result, error) {
	normalizer, err := govde.NewNormalizer()
	if err != nil {
		return result{}, err
	}
	news, err := data.Read(dir, "text/news.txt")
	if err != nil {
		return result{}, err
	}
	tweets, err := data.Read(dir, "typos/sentences.tsv")
	if err != nil {
		return result{}, err
	}
	restored, kept, mended := score{name: "ascii", miss: miss}, score{name: "correct", miss: miss}, score{name: "tweets", miss: miss}
	for line := range strings.Lines(string(news)) {
		restored.add(strings.Fields(line), normalizer.Normalize(toASCII.Replace(line)))
		kept.add(strings.Fields(line), normalizer.Normalize(line))
	}
	for tweet := range strings.SplitSeq(string(tweets), "\n\n") {
		var typed, meant []string
		for row := range strings.Lines(tweet) {
			left, right, _ := strings.Cut(strings.TrimRight(row, "\n"), "\t")
			typed, meant = append(typed, left), append(meant, lower(right))
		}
		mended.add(meant, lower(normalizer.Normalize(strings.Join(typed, " "))))
	}
	return result{restored.percent(), 100 - kept.percent(), mended.percent()}, nil
}

func lower(s string) string { return strings.ToLowerSpecial(unicode.TurkishCase, s) }

type score struct {
	name         string
	miss         func(...any)
	right, words int
}

func (s *score) percent() float64 { return 100 * float64(s.right) / float64(s.words) }

// add counts the rows that have a letter. One is right if all its words are in the
// longest sequence that the rows and the output share.
func (s *score) add(rows []string, output string) {
	got := strings.Fields(output)
	shared := align(strings.Fields(strings.Join(rows, " ")), got)
	at := 0
	for _, row := range rows {
		end := at + len(strings.Fields(row))
		if strings.ContainsFunc(row, unicode.IsLetter) {
			s.words++
			if slices.Contains(shared[at:end], false) {
				s.miss(s.name, row, got[min(at, len(got)):min(end, len(got))])
			} else {
				s.right++
			}
		}
		at = end
	}
}

// align marks the words of want that are in a longest common subsequence with got.
func align(want, got []string) []bool {
	longest := make([][]int, len(want)+1)
	for i := range longest {
		longest[i] = make([]int, len(got)+1)
	}
	for i := len(want) - 1; i >= 0; i-- {
		for j := len(got) - 1; j >= 0; j-- {
			longest[i][j] = max(longest[i+1][j], longest[i][j+1])
			if want[i] == got[j] {
				longest[i][j] = longest[i+1][j+1] + 1
			}
		}
	}
	shared := make([]bool, len(want))
	for i, j := 0, 0; i < len(want) && j < len(got); {
		switch {
		case want[i] == got[j]:
			shared[i] = true
			i, j = i+1, j+1
		case longest[i+1][j] >= longest[i][j+1]:
			i++
		default:
			j++
		}
	}
	return shared
}
