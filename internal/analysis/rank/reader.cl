// The reader of package rank, one thread to a word. Functions and constants
// have the names that they have in Go, where the comments are; the two must
// give the same bits.

#define NUM_CHARS 0x180
#define ESCAPE_LEN 5
#define CHAR_OTHER (1u << 5)
#define CHAR_UPPER (1u << 6)
#define CHAR_LOWER (1u << 7)
#define CHAR_HAT (1u << 8)
#define CHAR_NATIVE (1u << 9)
#define CHAR_DOTLESS (1u << 10)
#define CHAR_APOSTROPHE (1u << 11)
#define CHAR_UNCLEAN (1u << 12)
#define CHAR_SYMBOL (1u << 13)

#define STEM_LAST (1u << 5)
#define STEM_HEADWORD (1u << 6)
#define STEM_HAT (1u << 7)
#define STEM_STRICT (1u << 8)
#define STEM_PREFERRED (1u << 9)
#define STEM_RARE (1u << 10)
#define STEM_USER (1u << 11)

#define GREEDY_STOP 1u
#define GREEDY_DROPPABLE 2u
#define LETTER_G 7
#define LETTER_K 13
#define LETTER_N 16

#define MAX_KEY 96
#define MAX_MATCHES 32
#define MAX_RESPELLED 32
#define MAX_FRONTIER 24
#define MAX_SPELLINGS 4
#define MAX_OPTIONS 4
#define MIN_GUESS 3
#define DOUBTFUL 2
#define NO_WORD 4
#define HAT_PENALTY 16384
#define USER_START 2560
#define HEAD_START 192
#define MARK_BITS 20
#define MARGIN 192

#define OUTSIDE 0x80000000u
#define FOREIGN 0x100u
#define HARDENED 0x200u
#define HAND_BACK 0xffffffffu

enum { POS_NOUN = 1, POS_PROPN = 2, POS_VERB = 5, POS_NUM = 9, POS_X = 17 };
enum { SHAPE_LOWER, SHAPE_TITLE, SHAPE_UPPER, SHAPE_NUMERIC };
enum { FLAG_UNKNOWN = 1, FLAG_GUESS = 2, FLAG_ASCII = 4 };
enum {
	T_ROOT = 1, T_ENDING, T_ENDING_SIZE, T_FORM, T_ROOT_SHAPE, T_STEM_SHAPE, T_COMPETITION, T_LEMMA,
	T_CHAIN, T_DERIVATION, T_ROOT_DERIVED, T_ROOT_ROLE, T_RARITY, T_DOUBT, T_TAIL
};

typedef struct __attribute__((aligned(16))) { u32 suffixes, lemma, key, info; } Stem;
typedef struct __attribute__((aligned(16))) { u32 key, first, role; u8 pos, cost; u16 pad; } Tag;
typedef struct __attribute__((aligned(8))) { u16 rune; u8 abstract, twin, voiced, vowel, hard, pad; } Letter;

// The sections of the image and the model, found through their headers.
typedef struct {
	GLOBAL const u32 *fitting, *chars, *nodes, *tag_sets;
	GLOBAL const Letter *letters;
	GLOBAL const Stem *stems;
	GLOBAL const Tag *tags;
	GLOBAL const u16 *pilots;
	GLOBAL const u32 *slots;
	u32 first_trie_node, stem_root, greedy_root, name_root, guess_root, pilot_count, slot_count, ascii;
} Tables;

INLINE GLOBAL const u32 *section(GLOBAL const u32 *file, u32 i) { return file + file[6 + 2 * i] / 4; }

INLINE Tables open_tables(GLOBAL const u32 *image, GLOBAL const u32 *model, u32 ascii) {
	Tables t;
	t.ascii = ascii;
	GLOBAL const u32 *roots = section(image, 0);
	t.first_trie_node = roots[0];
	t.stem_root = roots[1];
	t.greedy_root = roots[2];
	t.name_root = roots[3];
	t.guess_root = roots[4];
	t.fitting = roots + 5;
	t.chars = section(image, 1);
	t.letters = (GLOBAL const Letter *)section(image, 2);
	t.nodes = section(image, 3);
	t.stems = (GLOBAL const Stem *)section(image, 4);
	t.tag_sets = section(image, 5);
	t.tags = (GLOBAL const Tag *)section(image, 6);
	t.pilots = (GLOBAL const u16 *)section(model, 0);
	t.slots = section(model, 1);
	t.pilot_count = model[7] / 2;
	t.slot_count = model[9] / 4;
	return t;
}

INLINE u32 least(u32 a, u32 b) { return a < b ? a : b; }

// ------------------------------------------------------------------ walking

INLINE u32 step_to(const Tables *t, u32 node, u32 letter) {
	u32 mask = t->nodes[node], bit = 1u << letter;
	return mask & bit ? t->nodes[node + 2 + popcount32(mask & (bit - 1))] : 0;
}

INLINE u32 walk(const Tables *t, u32 node, const u8 *key, u32 from, u32 to) {
	for (; from < to && node; from++) node = step_to(t, node, key[from]);
	return node;
}

INLINE u32 payload(const Tables *t, u32 node) { return t->nodes[node + 1]; }

// --------------------------------------------------------------- respelling

INLINE u32 twins(const Tables *t, const u8 *key, u32 n) {
	u32 mask = 0;
	for (u32 i = 0; i < least(n, MAX_RESPELLED); i++) {
		Letter l = t->letters[key[i]];
		if (l.twin != key[i] && l.rune < 0x80) mask |= 1u << i;
	}
	return mask;
}

INLINE void apply_spelling(const Tables *t, u8 *key, u32 spelling) {
	for (; spelling; spelling &= spelling - 1) {
		u32 i = ctz32(spelling);
		key[i] = t->letters[key[i]].twin;
	}
}

// A path is its spelling in the high half and its node in the low one.
INLINE u32 add_path(u64 *paths, u32 n, u32 node, u32 spelling) {
	if (!node || n == MAX_FRONTIER) return n;
	u64 path = (u64)spelling << 32 | node;
	for (u32 i = 0; i < n; i++)
		if (paths[i] == path) return n;
	paths[n] = path;
	return n + 1;
}

INLINE u32 respell(const Tables *t, u32 from, const u8 *key, u32 n, u32 loose, u32 *found) {
	if (n > MAX_RESPELLED || !loose) return 0;
	u64 frontiers[2 * MAX_FRONTIER];
	u32 side = 0, count = add_path(frontiers, 0, from, 0);
	for (u32 i = 0; i < n && count; i++) {
		u64 *now = frontiers + side, *next = frontiers + (MAX_FRONTIER - side);
		u32 stepped = 0;
		for (u32 p = 0; p < count; p++) {
			u32 node = (u32)now[p], spelling = (u32)(now[p] >> 32);
			stepped = add_path(next, stepped, step_to(t, node, key[i]), spelling);
			if (loose >> i & 1)
				stepped = add_path(next, stepped, step_to(t, node, t->letters[key[i]].twin), spelling | 1u << i);
		}
		count = stepped;
		for (u32 p = 0; p < stepped; p++) {
			if ((u32)next[p] < t->first_trie_node) continue;
			for (u32 s = payload(t, (u32)next[p]); s; s++) {
				Stem stem = t->stems[s];
				count = add_path(next, count, stem.suffixes, (u32)(next[p] >> 32));
				if (stem.info & STEM_LAST) break;
			}
		}
		side = MAX_FRONTIER - side;
	}
	u32 spellings = 0;
	for (u32 p = 0; p < count && spellings < MAX_SPELLINGS; p++) {
		u32 node = (u32)frontiers[side + p], spelling = (u32)(frontiers[side + p] >> 32);
		bool fresh = node < t->first_trie_node && payload(t, node) && spelling;
		for (u32 i = 0; i < spellings; i++) fresh = fresh && found[i] != spelling;
		if (fresh) found[spellings++] = spelling;
	}
	return spellings;
}

// ------------------------------------------------------------------ folding

// The key is kept apart, so that the rest can stay in registers.
typedef struct {
	u32 n, limit, apostrophe, native, after_other, stem_chars, dotless, shape;
} Form;

INLINE bool split_at(const Tables *t, Form *f, u8 *key, u32 at) {
	u8 *tail = key + at + ESCAPE_LEN;
	u32 n = f->n - at - ESCAPE_LEN;
	if (!payload(t, walk(t, t->name_root, tail, 0, n))) {
		u32 found[MAX_SPELLINGS];
		u32 dotless = f->dotless >> least(at + ESCAPE_LEN, 31);
		if (!respell(t, t->name_root, tail, n, dotless | twins(t, tail, n), found)) return false;
		apply_spelling(t, tail, found[0]);
	}
	for (u32 i = 0; i < n; i++) key[at + i] = tail[i];
	f->n = at + n;
	f->limit = f->apostrophe = at;
	f->dotless &= (1u << least(at, 31)) - 1;
	return true;
}

// Unlike Go's, this also gives up on a word that would be clipped.
INLINE bool fold(const Tables *t, Form *f, u8 *key, GLOBAL const u8 *word, u32 size) {
	u32 n = 0, apostrophe = 0, first = 0, last = 0, later = 0, stem_later = 0, dotless = 0;
	f->native = f->after_other = 0;
	for (u32 i = 0; i < size;) {
		u32 r = word[i], bytes = 1;
		if (r >= 0x80) {
			if (r >= 0xc2 && r < 0xc6 && i + 1 < size && (word[i + 1] & 0xc0) == 0x80) {
				r = (r & 0x1f) << 6 | (word[i + 1] & 0x3f);
				bytes = 2;
			} else if (r == 0xe2 && i + 2 < size && (word[i + 1] & 0xc0) == 0x80 && (word[i + 2] & 0xc0) == 0x80) {
				// Dashes, quotes and currency signs, which cleaning leaves as they are; but â€ is garbled.
				r = 0x2000 | (word[i + 1] & 0x3f) << 6 | (word[i + 2] & 0x3f);
				if ((r - 0x2010 > 0x17 && r - 0x20a0 > 0x1f) || (r == 0x20ac && i > 0 && word[i - 1] == 0xa2)) return false;
				if (r == 0x2018 || r == 0x2019 || r == 0x201b) r = '\'';
				bytes = 3;
			} else {
				return false;
			}
		}
		u32 c = r < NUM_CHARS ? t->chars[r] : r << 16 | CHAR_OTHER;
		if (n > MAX_KEY - ESCAPE_LEN || c & CHAR_UNCLEAN) return false;
		if (!(c & CHAR_OTHER)) {
			if (c & CHAR_DOTLESS && n < 32) dotless |= 1u << n;
			if (c & CHAR_NATIVE && !((first | later) & CHAR_NATIVE)) f->native = n;
			key[n++] = c & 31;
		} else {
			r = c >> 16;
			if (c & CHAR_APOSTROPHE) {
				r = '\'';
				if (!(last & CHAR_SYMBOL)) {
					apostrophe = n;
					stem_later = later;
				}
			}
			key[n++] = 20;
			key[n++] = 29;
			key[n++] = r >> 10 & 31;
			key[n++] = r >> 5 & 31;
			key[n++] = r & 31;
			f->after_other = n;
		}
		if (i == 0) first = c; else later |= c;
		i += bytes;
		last = c;
	}
	f->n = f->limit = n;
	f->apostrophe = 0;
	f->dotless = dotless;
	f->stem_chars = first | later;
	if (apostrophe && split_at(t, f, key, apostrophe)) {
		later = stem_later;
		f->stem_chars = first | stem_later;
	}
	if (size && word[0] >= '0' && word[0] <= '9') f->shape = SHAPE_NUMERIC;
	else if (!(first & CHAR_UPPER)) f->shape = SHAPE_LOWER;
	else if ((later & (CHAR_LOWER | CHAR_UPPER)) == CHAR_UPPER) f->shape = SHAPE_UPPER;
	else f->shape = SHAPE_TITLE;
	return true;
}

INLINE u32 outside(const Form *f, u32 length) {
	bool foreign = f->stem_chars & CHAR_DOTLESS && !(f->stem_chars & CHAR_NATIVE && f->native < length);
	return OUTSIDE | (f->n - length + (f->apostrophe > 0)) | (foreign ? FOREIGN : 0);
}

// ------------------------------------------------------------------ ranking

typedef struct __attribute__((aligned(16))) {
	u32 id, key, ending, inner, node;
	i32 penalty;
	u8 pos, flags, origin, length;
} Match;

// An option's detail is its tag, part of speech and flags, as Go lays them out.
typedef struct { u32 id, detail, key, class_; i32 score; } Option;

// How far a reading goes. A survey scores nothing, and settles a word whose matches
// have one lemma. Neither it nor TYPED respells or guesses.
enum { SURVEY, TYPED, FULL, GREEDY };

// Matches are gathered first and scored afterwards, when the threads of a warp
// can do it in step. A survey keeps none, and sets kept to 2 for several lemmas.
typedef struct {
	u32 count, cost, longest, longest_flags, rival, kept;
	Option options[MAX_OPTIONS];
} Ranking;

// keep puts an option in its place among at most room, a constant. The loops
// have fixed bounds, so that the options stay in registers.
INLINE void keep(Ranking *r, Option o, const u32 room) {
	u32 at = r->kept;
	i32 rival = 0;
#pragma unroll
	for (u32 i = 0; i < MAX_OPTIONS; i++) {
		bool twin = (r->options[i].id == o.id && r->options[i].class_ == o.class_) || r->options[i].detail & o.detail & FLAG_GUESS << 24;
		if (i < room && i < r->kept && at == r->kept && (twin || i == room - 1)) {
			at = i;
			rival = r->options[i].score;
		}
	}
	if (at == r->kept) r->kept++;
	else if (rival >= o.score) return;
	bool placed = false;
#pragma unroll
	for (i32 i = MAX_OPTIONS - 1; i >= 0; i--) {
		if ((u32)i >= room || (u32)i > at || placed) continue;
		placed = i == 0 || r->options[i > 0 ? i - 1 : 0].score >= o.score;
		r->options[i] = placed ? o : r->options[i > 0 ? i - 1 : 0];
	}
}

INLINE i32 weight(const Tables *t, u32 template_, u32 a, u32 b) {
	u32 h = (a + template_ * 0x9e3779b1u) * 0x85ebca6bu;
	h = ((h ^ h >> 15) + b) * 0xc2b2ae35u;
	h ^= h >> 16;
	u32 pilot = t->pilots[(u64)h * t->pilot_count >> 32];
	u32 slot = t->slots[(u64)((h ^ pilot * 0x9e3779b1u) * 0x85ebca6bu) * t->slot_count >> 32];
	return (slot ^ h) << (32 - MARK_BITS) ? 0 : (i32)slot >> MARK_BITS;
}

INLINE u32 hash_ending(const Tables *t, u32 hash, const u8 *key, u32 from, u32 to) {
	while (to > from) hash = hash * 0x01000193u + t->letters[key[--to]].abstract + 1;
	return hash;
}

INLINE void add_match(Ranking *r, Match *matches, const Match *m, const u32 effort) {
	if (r->count == 0) {
		r->longest = m->length;
		r->longest_flags = m->flags;
		r->rival = 1 | (m->pos == POS_PROPN) << 1 | (m->ending == 0) << 2 | m->origin << 3;
	}
	if (effort == SURVEY) {
		r->kept = r->kept == 2 || (r->kept && r->options[0].id != m->id) ? 2 : 1;
		r->options[0].id = m->id;
	} else {
		matches[r->count] = *m;
	}
	r->count++;
}

INLINE void score(const Tables *t, const Form *f, const u8 *key, Ranking *r, const Match *matches, const u32 room) {
	for (u32 k = 0; k < r->count; k++) {
		Match m = matches[k];
		u32 pos = m.pos, bare = m.ending == 0, verb = pos == POS_VERB, length = m.length;
		GLOBAL const u32 *set = t->tag_sets + payload(t, m.node);
		u32 tags = m.node ? set[0] : 1, rival = r->longest > length ? r->rival : 0;
		bool unknown = (m.flags & FLAG_UNKNOWN) != 0, ambiguous = r->count > 1 || tags > 1;
		u32 tail = unknown ? hash_ending(t, 1, key, length - least(length, 3), length) : 0;
		i32 base = !ambiguous ? 0 : weight(t, T_ROOT, m.key, pos)
			+ weight(t, T_ENDING, m.ending, pos)
			+ weight(t, T_ENDING_SIZE, least(f->n - length, 12), pos)
			+ weight(t, T_FORM, m.key, m.ending)
			+ weight(t, T_ROOT_SHAPE, m.key, pos | (f->shape == SHAPE_LOWER) << 5)
			+ weight(t, T_STEM_SHAPE, m.inner, pos | f->shape << 5 | bare << 7 | m.flags << 8)
			+ weight(t, unknown ? T_TAIL : T_COMPETITION, unknown ? tail : rival, unknown ? 0 : pos | bare << 5 | m.origin << 6)
			+ weight(t, T_LEMMA, m.key, 0)
			+ weight(t, T_DOUBT, m.flags | f->shape << 8, m.flags ? least(length, 7) | least(f->n - length, 6) << 4 : 0)
			- m.penalty;
		for (u32 i = 0; i < tags; i++) {
			u32 number = m.node ? set[1 + i] : 0;
			Tag tag = t->tags[number];
			u32 final_pos = tag.pos ? tag.pos : pos;
			Option o;
			o.id = m.id;
			o.detail = number | final_pos << 16 | m.flags << 24;
			o.key = m.key;
			o.class_ = tag.role >> 21 << 5 | final_pos;
			o.score = !ambiguous ? 0 : base
				+ weight(t, T_CHAIN, tag.key, pos)
				+ weight(t, T_DERIVATION, tag.first, rival)
				+ weight(t, T_ROOT_DERIVED, m.key, tag.first + verb)
				+ weight(t, T_ROOT_ROLE, m.key, tag.role + pos)
				+ weight(t, T_RARITY, tag.cost, verb);
			keep(r, o, room);
		}
	}
}

INLINE i32 user_claim(const Tables *t, const Form *f, const Ranking *r, const Match *m, u32 info) {
	if (m->flags && r->cost < DOUBTFUL) return 0;
	if (m->length == f->limit) return info & STEM_PREFERRED ? 3 : 2;
	GLOBAL const u32 *set = t->tag_sets + payload(t, m->node);
	for (u32 i = 0; i < set[0]; i++) {
		Tag tag = t->tags[set[1 + i]];
		if ((!tag.first && !tag.cost) || (tag.cost < DOUBTFUL && (!r->count || r->longest <= m->length))) return 1;
	}
	return 0;
}

// Go's loops over lengths and stems are one loop here, and each thread runs it up
// to its next match: so all the threads of a warp add their matches together.
INLINE void match_stems(const Tables *t, const Form *f, const u8 *key, u32 spelling, Ranking *r, Match *matches, const u32 effort) {
	u32 firsts[MAX_KEY];
	u8 lengths[MAX_KEY];
	u32 limit = f->limit, length = 0, runs = 0;
	for (u32 node = t->stem_root; length < limit && (node = step_to(t, node, key[length])) != 0;) {
		u32 first = payload(t, node);
		length++;
		if (first) {
			firsts[runs] = first;
			lengths[runs++] = length;
		}
	}
	bool hatted = (f->stem_chars & CHAR_HAT) != 0;
	u32 ending = 0, hashed = f->n, s = 0, from = 0, end = 0, set = 0;
	for (;;) {
		Stem stem;
		bool found = false;
		while (!found && (s || runs)) {
			if (!s) {
				s = firsts[--runs];
				length = lengths[runs];
				from = set = 0;
			}
			stem = t->stems[s];
			s = stem.info & STEM_LAST ? 0 : s + 1;
			bool name = length == f->apostrophe;
			if (name || stem.suffixes != from) {
				from = stem.suffixes;
				end = walk(t, from, key, length, limit);
				if (name) end = stem.info & STEM_HEADWORD && (stem.info & 31) != POS_VERB ? t->name_root : 0;
				if (f->apostrophe && (name || payload(t, end))) end = walk(t, spelling && !name ? t->name_root : end, key, limit, f->n);
				set = end ? payload(t, end) : 0;
			}
			found = set && (hatted || !(stem.info & STEM_STRICT)) && r->count < MAX_MATCHES - 1;
		}
		if (!found) return;
		ending = hash_ending(t, ending, key, length, hashed);
		hashed = length;
		Match m;
		m.id = stem.lemma;
		m.key = stem.key;
		m.ending = ending;
		m.inner = f->apostrophe ? hash_ending(t, 1, key, length, limit) : 0;
		m.node = end;
		m.pos = stem.info & 31;
		m.flags = spelling & ~f->dotless ? FLAG_ASCII : 0;
		m.origin = stem.info >> 24;
		m.length = length;
		m.penalty = hatted && !(stem.info & STEM_HAT) ? HAT_PENALTY : 0;
		if (stem.info & STEM_PREFERRED && length < f->n && !spelling) m.penalty -= HEAD_START;
		if (stem.info & STEM_USER) m.penalty -= USER_START * user_claim(t, f, r, &m, stem.info);
		add_match(r, matches, &m, effort);
		u32 rare = (stem.info & STEM_RARE) != 0;
		for (u32 i = 0; r->cost > rare && (m.pos != POS_PROPN || f->shape != SHAPE_LOWER) && i < t->tag_sets[set]; i++) {
			u32 cost = t->tags[t->tag_sets[set + 1 + i]].cost;
			r->cost = least(r->cost, cost > rare ? cost : rare);
		}
	}
}

INLINE Match outside_match(const Tables *t, const Form *f, const u8 *key, u32 length, u32 last) {
	Match m;
	m.id = outside(f, length);
	m.key = 2166136261u;
	for (u32 i = 0; i < length; i++) m.key = (m.key ^ (i + 1 < length ? key[i] : last)) * 16777619u;
	m.ending = hash_ending(t, 0, key, length, f->n);
	m.inner = m.node = m.origin = 0;
	m.pos = f->shape == SHAPE_LOWER ? POS_NOUN : POS_PROPN;
	m.flags = FLAG_UNKNOWN;
	m.length = length;
	m.penalty = f->stem_chars & CHAR_HAT ? HAT_PENALTY : 0;
	return m;
}

INLINE void add_unknown(const Tables *t, const Form *f, const u8 *key, Ranking *r, Match *matches) {
	Match m = outside_match(t, f, key, f->limit, f->limit ? key[f->limit - 1] : 0);
	if (f->apostrophe) {
		m.node = walk(t, t->name_root, key, f->limit, f->n);
		m.inner = 1;
		m.pos = POS_PROPN;
	}
	if (f->shape == SHAPE_NUMERIC) m.pos = POS_NUM;
	add_match(r, matches, &m, FULL);
}

INLINE void add_guesses(const Tables *t, const Form *f, const u8 *key, Ranking *r, Match *matches) {
	u32 vowel = 0;
	for (u32 length = f->after_other; length < f->n && r->count < MAX_MATCHES; length++) {
		if (length > f->after_other && t->letters[key[length - 1]].vowel) vowel = t->letters[key[length - 1]].vowel;
		if (length < MIN_GUESS || (!vowel && (f->shape != SHAPE_NUMERIC || length > f->after_other || f->n - length < 2))) continue;
		u32 node = walk(t, t->guess_root, key, length, f->n), last = key[length - 1];
		if (!payload(t, node) || (vowel && t->letters[last].vowel && t->letters[key[length]].vowel)) continue;
		u32 hard = vowel && t->letters[key[length]].vowel ? t->letters[last].hard : last;
		u32 fitting = vowel ? walk(t, t->fitting[(vowel - 1) % 4 * 32 + last], key, length, f->n) : 0;
		Match m = outside_match(t, f, key, length, hard);
		m.id |= hard != last ? HARDENED : 0;
		m.flags = FLAG_UNKNOWN | FLAG_GUESS;
		m.node = payload(t, fitting) ? fitting : node;
		m.inner = payload(t, fitting) ? 3 : 2;
		if (!vowel) {
			m.pos = POS_NUM;
			m.penalty = -HAT_PENALTY;
		}
		add_match(r, matches, &m, FULL);
	}
}

// One loop serves the key as typed and both rounds of respelling, so that the
// code of each step is there once. It returns false if the effort is too little.
INLINE bool read_word(const Tables *t, const Form *f, u8 *key, Ranking *r, const u32 effort, const u32 room) {
	Match matches[MAX_MATCHES];
	u32 found[MAX_SPELLINGS], typed = effort == FULL ? NO_WORD : 0;
	if (effort != FULL) {
		match_stems(t, f, key, 0, r, matches, effort);
		if (r->cost) return false;
	}
	for (u32 round = 0; effort == FULL && round < 3 && r->cost > 0; round++) {
		u32 loose = f->dotless, spellings = 1;
		if (round == 2) loose = t->ascii && (typed >= DOUBTFUL || !(f->stem_chars & CHAR_NATIVE)) ? loose | twins(t, key, f->limit) : 0;
		if (round > 0) spellings = respell(t, t->stem_root, key, f->limit, loose, found);
		for (u32 i = 0; i < spellings; i++) {
			u32 spelling = round ? found[i] : 0;
			if (round && loose != f->dotless && !(spelling & ~f->dotless)) continue;
			apply_spelling(t, key, spelling);
			match_stems(t, f, key, spelling, r, matches, effort);
			apply_spelling(t, key, spelling);
		}
		if (round < 2) typed = r->cost;
	}
	bool whole = r->count && r->longest == f->limit && !r->longest_flags;
	bool unknown = !whole && (typed >= DOUBTFUL || f->shape == SHAPE_TITLE || f->apostrophe);
	if (effort == SURVEY) return !unknown && r->kept == 1;
	if (unknown) add_unknown(t, f, key, r, matches);
	if (effort == FULL && !whole && r->cost >= DOUBTFUL && !f->apostrophe) add_guesses(t, f, key, r, matches);
	score(t, f, key, r, matches, room);
	return true;
}

// ---------------------------------------------------------- the greedy walk

INLINE u32 greedy_child(const Tables *t, u32 node, const u8 *key, u32 n, u32 at, u32 *end) {
	u32 voiced = 0;
	for (u32 i = at; i < n; i++) {
		for (u32 rest = t->nodes[node]; !voiced && rest; rest &= rest - 1) {
			u32 letter = ctz32(rest), soft = t->letters[letter].voiced;
			if (letter == LETTER_K && i > 0 && key[i - 1] == LETTER_N) soft = LETTER_G;
			if (soft == key[i] && soft != letter && payload(t, step_to(t, node, letter)) & GREEDY_STOP) {
				voiced = step_to(t, node, letter);
				*end = i + 1;
			}
		}
		if (!(node = step_to(t, node, key[i]))) break;
		if (payload(t, node) & GREEDY_STOP) {
			*end = i + 1;
			return node;
		}
	}
	return voiced;
}

INLINE void greedy_word(const Tables *t, Form *f, const u8 *key, Ranking *r, const u32 room) {
	u32 n = f->limit, walked = 0, lemma = 0;
	for (u32 node = t->greedy_root; walked < n && f->shape != SHAPE_NUMERIC;) {
		u32 end = 0, next = greedy_child(t, node, key, n, walked, &end);
		for (u32 rest = t->nodes[node]; !next && rest; rest &= rest - 1) {
			u32 vowel = step_to(t, node, ctz32(rest));
			if (payload(t, vowel) & GREEDY_DROPPABLE) {
				next = greedy_child(t, vowel, key, n, walked, &end);
				break;
			}
		}
		if (!next) break;
		node = next;
		walked = end;
		if (payload(t, node) >> 2) lemma = payload(t, node) >> 2;
	}
	Option o = {0, 0, 0, 0, 0};
	o.id = lemma ? lemma - 1 : outside(f, walked && !(f->stem_chars & CHAR_OTHER) ? walked : n);
	o.detail = POS_X << 16 | (lemma ? 0 : FLAG_UNKNOWN << 24);
	keep(r, o, room);
	f->shape = SHAPE_LOWER;
}
