// The greedy walk of trie.go, a thread for each word. VARIANT makes a kernel for
// each layout; all is inlined, so that the layout's constants fold away.

typedef GLOBAL const u32 *Field;

// A field of node n is field[n * stride]. The root is nobody's child, so 0 also
// means no node.
typedef struct {
	Field key, length, voiced, droppable, first, count;
	Field noun, verb; // a compact node has one headword for both
	u32 stride, compact;
	GLOBAL const u8 *letters;
	Field edges;
} Trie;

typedef struct {
	u32 node, at, best;
} State;

// child returns the child whose key starts rest, or else the shortest whose
// voiced key does. Every key but the root's has a letter.
INLINE u32 child(const Trie *t, u32 node, GLOBAL const u8 *rest, u32 left, u32 dropped) {
	u32 voiced = 0, shortest = ~0u;
	u32 first = t->first[node * t->stride], end = first + t->count[node * t->stride];
	for (u32 e = first; e < end; e++) {
		u32 c = t->edges[e], last = t->length[c * t->stride] - 1;
		if (last >= left) continue;
		GLOBAL const u8 *key = t->letters + t->key[c * t->stride];
		u32 i = 0;
		while (i < last && key[i] == rest[i]) i++;
		if (i < last) continue;
		if (rest[last] == key[last]) return c;
		if (last < shortest && rest[last] == (t->voiced[c * t->stride] >> 8 * dropped & 0xff)) {
			voiced = c;
			shortest = last;
		}
	}
	return voiced;
}

// descend is child, but it may step through the first droppable vowel.
INLINE u32 descend(const Trie *t, u32 node, GLOBAL const u8 *rest, u32 left) {
	u32 next = child(t, node, rest, left, 0);
	if (next != 0) return next;
	u32 first = t->first[node * t->stride], end = first + t->count[node * t->stride];
	for (u32 e = first; e < end; e++) {
		u32 c = t->edges[e];
		if (t->droppable[c * t->stride] != 0) return child(t, c, rest, left, 1);
	}
	return 0;
}

INLINE u32 headword(const Trie *t, u32 node) {
	u32 noun = t->noun[node * t->stride];
	return t->compact || noun != 0 ? noun : t->verb[node * t->stride];
}

// Sizes: a full node ends in a noun, a verb and -mak or -mek, and a compact one
// in its headword. The walk has no use for -mak, which only takes up room.
#define FULL_FIELDS 9
#define COMPACT_FIELDS 7
#define FULL_VERB 7
#define COMPACT_VERB 6
#define FULL_ARRAYS Field f0, Field f1, Field f2, Field f3, Field f4, Field f5, Field f6, Field f7, Field f8
#define COMPACT_ARRAYS Field f0, Field f1, Field f2, Field f3, Field f4, Field f5, Field f6

// Arrangements: the kernel's last parameters, where field i starts, and its stride.
#define STRUCTS_PARAMS(size) Field fields
#define STRUCTS_FIELD(i) (fields + i)
#define STRUCTS_STRIDE(size) size##_FIELDS

#define SEPARATE_PARAMS(size) size##_ARRAYS
#define SEPARATE_FIELD(i) NUMBERED(i)
#define SEPARATE_STRIDE(size) 1
#define NUMBERED(i) f##i

#define COLUMNS_PARAMS(size) Field fields
#define COLUMNS_FIELD(i) (fields + i * nodes)
#define COLUMNS_STRIDE(size) 1

// Where the working state lies. Without volatile, the compiler would move it
// from shared memory back to registers.
#define IN_REGISTERS State state; State *s = &state
#define IN_SHARED SHARED State states[MAX_GROUP]; volatile LOCAL State *s = states + LOCAL_ID

#define VARIANT(name, size, way, STATE)                                                            \
	KERNEL void name(u32 words, u32 nodes, GLOBAL const u8 *text, Field ends, GLOBAL u32 *results, \
	                 GLOBAL const u8 *letters, Field edges, way##_PARAMS(size)) {                  \
		STATE;                                                                                     \
		u32 word = GLOBAL_ID;                                                                      \
		if (word >= words) return;                                                                 \
		Trie t = {way##_FIELD(0), way##_FIELD(1), way##_FIELD(2), way##_FIELD(3),                  \
		          way##_FIELD(4), way##_FIELD(5), way##_FIELD(6), way##_FIELD(size##_VERB),        \
		          way##_STRIDE(size), size##_FIELDS == COMPACT_FIELDS, letters, edges};            \
		u32 start = word == 0 ? 0 : ends[word - 1], end = ends[word];                              \
		s->node = 0;                                                                               \
		s->at = start;                                                                             \
		s->best = 0;                                                                               \
		while (s->at < end) {                                                                      \
			u32 next = descend(&t, s->node, text + s->at, end - s->at);                            \
			if (next == 0) break;                                                                  \
			s->node = next;                                                                        \
			s->at = s->at + t.length[next * t.stride];                                             \
			u32 found = headword(&t, next);                                                        \
			if (found != 0) s->best = found;                                                       \
		}                                                                                          \
		results[word] = s->best != 0 ? s->best - 1 : OUTSIDE | (s->at - start);                    \
	}

VARIANT(full_structs, FULL, STRUCTS, IN_REGISTERS)
VARIANT(full_separate, FULL, SEPARATE, IN_REGISTERS)
VARIANT(full_columns, FULL, COLUMNS, IN_REGISTERS)
VARIANT(compact_structs, COMPACT, STRUCTS, IN_REGISTERS)
VARIANT(compact_separate, COMPACT, SEPARATE, IN_REGISTERS)
VARIANT(compact_columns, COMPACT, COLUMNS, IN_REGISTERS)
VARIANT(shared_state, COMPACT, COLUMNS, IN_SHARED)

// The same code as the last: only the order of the nodes differs.
VARIANT(breadth_first, COMPACT, COLUMNS, IN_SHARED)
