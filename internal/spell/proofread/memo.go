package proofread

import "sync"

// maxRemembered bounds the answers that a memo keeps.
const maxRemembered = 1 << 16

// A memo keeps the answers of a slow function, since texts repeat their mistakes.
// It is safe to share between goroutines.
type memo[T any] struct {
	mutex   sync.Mutex
	answers map[string]func() T
}

func (m *memo[T]) get(word string, answer func(string) T) T {
	const longestKept = 256
	if len(word) > longestKept {
		return answer(word)
	}
	return m.entry(word, answer)()
}

func (m *memo[T]) entry(word string, answer func(string) T) func() T {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.answers == nil || len(m.answers) >= maxRemembered {
		m.answers = map[string]func() T{}
	}
	if m.answers[word] == nil {
		m.answers[word] = sync.OnceValue(func() T { return answer(word) })
	}
	return m.answers[word]
}
