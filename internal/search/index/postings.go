package index

import (
	"context"
	"slices"

	bleveapi "github.com/blevesearch/bleve_index_api"
)

// A posting is how often a term or a phrase is in a document.
type posting struct{ document, frequency uint32 }

// scan visits the documents that have a term, in order of their numbers.
func (x *Index) scan(ctx context.Context, field, term string, positions bool, visit func(uint32, *bleveapi.TermFieldDoc)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r, err := x.reader.TermFieldReader(ctx, []byte(term), field, true, false, positions)
	if err != nil {
		return err
	}
	defer r.Close()
	var reused bleveapi.TermFieldDoc
	for {
		d, err := r.Next(reused.Reset())
		if d == nil || err != nil {
			return err
		}
		visit(uint32(d.ID.Value()), d)
	}
}

// frequency returns the number of documents that have a term.
func (x *Index) frequency(term string) (int, error) {
	r, err := x.reader.TermFieldReader(context.Background(), []byte(term), termsField, false, false, false)
	if err != nil {
		return 0, err
	}
	defer r.Close()
	return int(r.Count()), nil
}

func (x *Index) readLengths() error {
	var total float64
	err := x.scan(context.Background(), lengthField, lengthTerm, false, func(number uint32, d *bleveapi.TermFieldDoc) {
		x.lengths = append(x.lengths, make([]uint32, int(number)+1-len(x.lengths))...)
		x.lengths[number] = uint32(d.Freq - 1)
		total += float64(d.Freq - 1)
		x.documents++
	})
	x.averageLength = max(1, total/float64(max(1, x.documents)))
	return err
}

func (x *Index) postings(ctx context.Context, p phrase) (found []posting, err error) {
	if len(p) == 1 {
		err = x.scan(ctx, termsField, p[0], false, func(number uint32, d *bleveapi.TermFieldDoc) {
			found = append(found, posting{number, uint32(d.Freq)})
		})
		return found, err
	}
	// A place is a document's number above the position at which the phrase would
	// start. Each term keeps those of the places so far that it continues.
	const positionBits = 32
	var places []uint64
	for i, term := range p {
		var kept []uint64
		err := x.scan(ctx, termsField, term, true, func(number uint32, d *bleveapi.TermFieldDoc) {
			for _, v := range d.Vectors {
				place := (uint64(number)<<positionBits | v.Pos) - uint64(i)
				if _, ok := slices.BinarySearch(places, place); ok || i == 0 {
					kept = append(kept, place)
				}
			}
		})
		places = kept
		if err != nil || len(places) == 0 {
			return nil, err
		}
	}
	for _, place := range places {
		if number := uint32(place >> positionBits); len(found) == 0 || found[len(found)-1].document != number {
			found = append(found, posting{document: number})
		}
		found[len(found)-1].frequency++
	}
	return found, nil
}
