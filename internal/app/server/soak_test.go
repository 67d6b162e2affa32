package server

import (
	"io"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // pools keep their contents for one collection
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestSoak(t *testing.T) {
	f := start(t, withData(t, Config{Threads: 2, Log: io.Discard}))
	goroutines := runtime.NumGoroutine()
	long := object(map[string]any{"text": strings.Repeat(" ", smallBuffer) + "ağaçları"})
	type sample struct {
		path, body string
		want       reply
	}
	samples := []sample{
		{path: "/v1/lemma", body: `{"text":"Çocuklar bahçedeki ağaçlara tırmandı."}`},
		{path: "/v1/lemma", body: `{"texts":["Yazın denize gireriz.","Adınızı yazın."],"candidates":true}`},
		{path: "/v1/lemma", body: `{"text":"Bu ve şu evler","mode":"word","stopwords":true}`},
		{path: "/v1/lemma", body: long},
		{path: "/v1/analyze", body: `{"word":"gözlükçüler"}`},
		{path: "/v1/match", body: `{"queries":["kitpa","çcouk"],"transpose":true}`},
		{path: "/v1/spell", body: `{"text":"Çok gzel","n":0}`},
		{path: "/v1/search", body: `{"query":"kitap"}`},
		{path: "/v1/define", body: `{"word":"yüzü","sentence":"Yüzü güldü."}`},
		{path: "/v1/lemma", body: `{"text":`},
		{path: "/v1/match", body: `{"query":"ev","n":-1}`},
		{path: "/v1/spell", body: "\xff"},
	}
	for i, s := range samples {
		samples[i].want = f.call(http.MethodPost, s.path, s.body)
	}

	round := func(seed uint64) int64 {
		var clients sync.WaitGroup
		for client := range uint64(8) {
			clients.Go(func() {
				random := rand.New(rand.NewPCG(seed, client))
				for range 80 {
					switch s := samples[random.IntN(len(samples))]; random.IntN(6) {
					case 0:
						f.begin(s.path, s.body, 0).Close()
					case 1:
						f.begin(s.path, s.body, 1).Close()
					default:
						got := f.do(http.MethodPost, s.path, s.body)
						// A machine that is busy enough may rightly be overloaded.
						if (got.status != s.want.status || got.body != s.want.body) && got.status != http.StatusServiceUnavailable {
							t.Errorf("%s %.80s: got %d %.300s", s.path, s.body, got.status, got.body)
						}
					}
				}
			})
		}
		clients.Wait()
		f.await("no goroutine, slot or memory is held", func() bool {
			f.client.CloseIdleConnections()
			return runtime.NumGoroutine() <= goroutines+1 && f.idle() // Serve may have started its own since
		})
		return liveHeap()
	}

	before := round(0)
	round(1)
	if grown := round(2) - before; grown > 1<<20 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
}
