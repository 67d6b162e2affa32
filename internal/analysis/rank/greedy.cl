// The greedy walk of automaton/greedy.go.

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
		if (payload(t, node) >> GREEDY_SHIFT) lemma = payload(t, node) >> GREEDY_SHIFT;
	}
	Candidate o = {0, 0, 0, 0, 0};
	o.id = lemma ? lemma - 1 : outside(f, walked && !(f->stem_chars & CHAR_OTHER) ? walked : n);
	o.detail = POS_X << DETAIL_POS_SHIFT | (lemma ? 0 : FLAG_UNKNOWN << DETAIL_FLAGS_SHIFT);
	keep(r, o, room);
	f->shape = SHAPE_LOWER;
}
