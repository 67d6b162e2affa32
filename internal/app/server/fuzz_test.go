package server

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"
	"unicode/utf8"
)

// The hand-written paths read and write what encoding/json does.
func FuzzJSON(f *testing.F) {
	for _, body := range []string{
		`{"text":"ağaç 🙂"}`, "{\"text\": \"\"}\r\n", `{"text":"}`, `{"text":"a","mode":"word"}`, `{"text":"\u00e7\"\ud800"}`,
		"\ufeff" + `{"texts":["a",null]}`, `{"text":"a"}"}`, "{\"text\":\"\xff\x01\u2028\"}", `{"text":1}`, `{"n":1}`,
	} {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var got, want lemmaRequest
		err := decode(body, &got)
		value := bytes.TrimPrefix(body, []byte("\ufeff"))
		decoder := json.NewDecoder(bytes.NewReader(value))
		decoder.DisallowUnknownFields()
		valid := utf8.Valid(body) && json.Valid(value) && decoder.Decode(&want) == nil
		if valid != (err == nil) || valid && !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gives %+v (%v), want %+v", body, got, err, want)
		}
		if utf8.Valid(body) {
			var back string
			if written := appendString(nil, string(body)); json.Unmarshal(written, &back) != nil || back != string(body) {
				t.Fatalf("%q is written as %s", body, written)
			}
		}
	})
}
