// The rules of the headword convention: headword.go.

typedef struct { u32 longest, verbs; } ListedStems;

// sift returns whether any tag is left, and sets *cuts if one of those forms a word.
INLINE bool sift(const Tables *t, Match *m, u32 info, u32 cost, ListedStems *listed, bool *cuts) {
	GLOBAL const u32 *set = t->tag_sets + payload(t, m->node);
	bool left = false, likely = false;
	for (u32 i = 0; i < set[0]; i++) {
		Tag tag = t->tags[set[1 + i]];
		bool voice = (listed->verbs >> m->length % 32 >> 1 & ((1u << (tag.flags >> TAG_VOICED_SHIFT)) - 1)) != 0;
		if (voice || (tag.cut && (listed->longest > m->length || (tag.cost >= SUSPECT_COST && !cost)))) {
			m->overruled |= 1u << i;
			continue;
		}
		left = true;
		likely = likely || tag.cost < SUSPECT_COST;
		*cuts = *cuts || tag.cut;
	}
	if (likely && m->pos != POS_PROPN && m->length > listed->longest) listed->longest = m->length;
	if (likely && m->pos == POS_VERB && info & STEM_HEADWORD) listed->verbs |= 1u << m->length % 32;
	return left;
}

INLINE bool ends_in_common_noun(const Tables *t, u32 info, u32 end) {
	GLOBAL const u32 *set = t->tag_sets + payload(t, end);
	bool head = false;
	for (u32 i = 0; i < set[0]; i++) head = head || t->tags[set[1 + i]].flags & TAG_HEAD;
	return head && (info & STEM_POS_MASK) != POS_PROPN;
}

INLINE u32 lemma_id(const Form *f, const Match *m, const Tag *tag) {
	u32 end = m->length + tag->cut;
	if (!tag->cut || end > f->limit) return m->id;
	u32 id = outside(f, end);
	if (!(m->flags & FLAG_UNKNOWN)) id = (id & ~FOREIGN) | FORMED | (m->spelling & SPELLING_MASK) << SPELLING_SHIFT;
	return tag->flags & TAG_ALTERED ? id | ALTERED : id;
}
