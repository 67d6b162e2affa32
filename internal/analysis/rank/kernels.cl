// The entry points for reader.cl. Words differ greatly in the work that they need,
// and a warp is as slow as its slowest thread. So each kernel reads with some effort,
// and queues the words that need more for the next.

#define OWN 2
#define REACH 256
#define HALF_UNIT 32
#define T_CONTEXT 64
#define MAX_PROBES 8

enum { KIND_WORD, KIND_NUMBER, KIND_PUNCT, KIND_SYMBOL, KIND_URL, KIND_NEWLINE };
enum { POS_PUNCT = 15, POS_SYM = 16 };

// The bits of a job's settings.
enum { READ_ASCII = 1, IN_CONTEXT = 2, FIX_TYPOS = 4 };

// The words of a job's status, which its two queues follow.
enum { TOKENS, GAVE_UP, HANDED_BACK, QUEUED_TYPED, QUEUED_FULL, STATUS_WORDS = 8 };

#define TABLES GLOBAL const u32 *RESTRICT image, GLOBAL const u32 *RESTRICT model, u32 settings

INLINE void defer(GLOBAL u32 *status, u32 capacity, u32 which, u32 i) {
	status[STATUS_WORDS + (which == QUEUED_FULL ? capacity : 0) + ATOMIC_ADD(status + which, 1)] = i;
}

#define TYPED_ITEM status[STATUS_WORDS + k]
#define FULL_ITEM status[STATUS_WORDS + capacity + k]

// read_text returns false if the word needs more effort. One that is handed back has no options.
INLINE bool read_text(const Tables *t, Form *f, Ranking *r, GLOBAL const u8 *text, u32 size, const u32 effort, const u32 room) {
	u8 key[MAX_KEY];
	if (!fold(t, f, key, text, size)) return true;
	if (effort != GREEDY) return read_word(t, f, key, r, effort, room);
	greedy_word(t, f, key, r, room);
	return true;
}

// Items are the words or the tokens of a job. Word i ends at bounds[i] - base, where
// the next starts; a token has its start and end in the first two of its four words.
typedef struct {
	GLOBAL const u32 *bounds;
	u32 base;
	bool tokens;
} Items;

INLINE u32 start_of(Items s, u32 i) { return s.tokens ? s.bounds[4 * i] : i ? s.bounds[i - 1] - s.base : 0; }
INLINE u32 end_of(Items s, u32 i) { return s.tokens ? s.bounds[4 * i + 1] : s.bounds[i] - s.base; }

// Of equal items in a job only one, their leader, need be read. After the queues
// come each item's leader, and a hash table of leaders that starts as zeros.
#define LEADERS (status + STATUS_WORDS + 2 * capacity)

INLINE void find_leader(Items items, GLOBAL const u8 *text, u32 text_size, GLOBAL u32 *status, u32 capacity, u32 i) {
	u32 start = start_of(items, i), end = end_of(items, i), size = end - start, hash = size, leader = i;
	bool sound = start <= end && end <= text_size && size <= MAX_KEY;
	for (u32 k = 0; sound && k < size; k++) hash = (hash ^ text[start + k]) * 0x01000193u;
	hash ^= hash >> 15;
	for (u32 probe = 0; sound && leader == i && probe < MAX_PROBES; probe++) {
		GLOBAL u32 *slot = LEADERS + capacity + ((hash + probe) & (capacity - 1));
		u32 there = *(volatile GLOBAL u32 *)slot;
		if (!there && !(there = ATOMIC_CAS(slot, 0, i + 1))) break;
		u32 other = start_of(items, there - 1), k = 0;
		if (end_of(items, there - 1) - other != size) continue;
		while (k < size && text[other + k] == text[start + k]) k++;
		if (k == size) leader = there - 1;
	}
	LEADERS[i] = leader;
	if (leader == i) defer(status, capacity, QUEUED_TYPED, i);
}

// ----------------------------------------------------------- separate words

#define WORD_ARGS \
	TABLES, GLOBAL const u8 *RESTRICT text, GLOBAL u32 *status, u32 capacity, GLOBAL const u32 *RESTRICT ends, u32 count, u32 base, u32 size, GLOBAL u32 *out

#define WORDS(name, effort, items, item)                                                                   \
	KERNEL void name(WORD_ARGS) {                                                                          \
		Tables t = open_tables(image, model, settings & READ_ASCII);                                       \
		Items words = {ends, base, false};                                                                 \
		for (u32 k = GLOBAL_ID; k < items; k += GLOBAL_SIZE) {                                             \
			u32 i = item, start = start_of(words, i), end = end_of(words, i);                              \
			Form f;                                                                                        \
			Ranking r = {0, NO_WORD};                                                                      \
			if (start > end || end > size || read_text(&t, &f, &r, text + start, end - start, effort, 1)) \
				out[i] = r.kept ? r.options[0].id : HAND_BACK;                                             \
			else                                                                                           \
				defer(status, capacity, r.cost ? QUEUED_FULL : QUEUED_TYPED, i);                           \
		}                                                                                                  \
	}

WORDS(survey_words, SURVEY, count, k)
WORDS(typed_words, TYPED, status[QUEUED_TYPED], TYPED_ITEM)
WORDS(full_words, FULL, status[QUEUED_FULL], FULL_ITEM)
WORDS(greedy_words, GREEDY, count, k)

KERNEL void find_word_leaders(WORD_ARGS) {
	Items words = {ends, base, false};
	for (u32 i = GLOBAL_ID; i < count; i += GLOBAL_SIZE) find_leader(words, text, size, status, capacity, i);
}

KERNEL void follow_word_leaders(WORD_ARGS) {
	for (u32 i = GLOBAL_ID; i < count; i += GLOBAL_SIZE)
		if (LEADERS[i] != i) out[i] = out[LEADERS[i]];
}

// ------------------------------------------------------------- running text

typedef struct __attribute__((aligned(16))) { u32 start, end, id; u8 kind, marks, pos, flags; } Token;

// A token's marks hold its number of options, its shape, and these.
enum { MARK_COUNT = 7, MARK_SHAPE_SHIFT = 3, MARK_ENDS = 32, MARK_HANDED_BACK = 64 };

typedef struct __attribute__((aligned(16))) { u32 id, key, detail, class_deficit; } Stored;

INLINE bool ends_sentence(GLOBAL const u8 *b, u32 n) {
	if (n == 1) return b[0] == '.' || b[0] == '!' || b[0] == '?';
	return n == 3 && ((b[0] == '.' && b[1] == '.' && b[2] == '.') || (b[0] == 0xe2 && b[1] == 0x80 && b[2] == 0xa6));
}

INLINE void settle(Token *token, GLOBAL Stored *stored, Ranking *r, const Form *f, u32 settings) {
	Option *best = &r->options[0];
	if (token->kind != KIND_WORD) {
		u32 pos = token->kind == KIND_NUMBER ? POS_NUM : token->kind == KIND_URL ? POS_X : token->kind == KIND_SYMBOL ? POS_SYM : POS_PUNCT;
		r->kept = 1;
		best->detail = pos << 16;
		best->class_ = (best->class_ & ~31u) | pos;
		if (token->kind == KIND_NUMBER) best->key = 1;
	}
	u32 count = 0;
#pragma unroll
	for (u32 k = 0; k < MAX_OPTIONS; k++) {
		u32 deficit = best->score - r->options[k].score;
		if (k >= r->kept || deficit > MARGIN || !(settings & IN_CONTEXT)) continue;
		Stored s = {r->options[k].id, r->options[k].key, r->options[k].detail, r->options[k].class_ | deficit << 16};
		stored[k] = s;
		count++;
	}
	token->id = best->id;
	token->pos = best->detail >> 16;
	token->flags = best->detail >> 24;
	token->marks = count | f->shape << MARK_SHAPE_SHIFT;
}

#define TOKEN_ARGS TABLES, GLOBAL const u8 *RESTRICT text, GLOBAL u32 *status, u32 capacity, GLOBAL Token *tokens, GLOBAL Stored *options

KERNEL void find_leaders(TOKEN_ARGS) {
	Items items = {(GLOBAL const u32 *)tokens, 0, true};
	for (u32 i = GLOBAL_ID; i < status[TOKENS]; i += GLOBAL_SIZE) find_leader(items, text, ~0u, status, capacity, i);
}

INLINE void read_token(const Tables *t, u32 settings, GLOBAL const u8 *text, GLOBAL u32 *status, u32 capacity,
                       GLOBAL Token *tokens, GLOBAL Stored *options, u32 i, const u32 effort) {
	Token token = tokens[i];
	Form f;
	Ranking r = {0, NO_WORD};
	GLOBAL const u8 *b = text + token.start;
	if (!read_text(t, &f, &r, b, token.end - token.start, effort, MAX_OPTIONS)) {
		defer(status, capacity, QUEUED_FULL, i);
		return;
	}
	if (r.kept) settle(&token, options + MAX_OPTIONS * i, &r, &f, settings);
	if (!r.kept || (settings & FIX_TYPOS && token.flags & FLAG_UNKNOWN)) token.marks = MARK_HANDED_BACK;
	if (token.kind == KIND_PUNCT && ends_sentence(b, token.end - token.start)) token.marks |= MARK_ENDS;
	tokens[i] = token;
}

#define TOKENS_KERNEL(name, effort, items, item) \
	KERNEL void name(TOKEN_ARGS) { \
		Tables t = open_tables(image, model, settings & READ_ASCII); \
		for (u32 k = GLOBAL_ID; k < items; k += GLOBAL_SIZE) read_token(&t, settings, text, status, capacity, tokens, options, item, effort); \
	}

TOKENS_KERNEL(typed_tokens, TYPED, status[QUEUED_TYPED], TYPED_ITEM)
TOKENS_KERNEL(full_tokens, FULL, status[QUEUED_FULL], FULL_ITEM)
TOKENS_KERNEL(greedy_tokens, GREEDY, status[QUEUED_TYPED], TYPED_ITEM)

KERNEL void follow_leaders(TOKEN_ARGS) {
	for (u32 i = GLOBAL_ID; i < status[TOKENS]; i += GLOBAL_SIZE) {
		Token token = tokens[LEADERS[i]];
		if (token.marks & MARK_HANDED_BACK) ATOMIC_ADD(status + HANDED_BACK, 1);
		if (LEADERS[i] == i) continue;
		token.start = tokens[i].start;
		token.end = tokens[i].end;
		tokens[i] = token;
	}
}

typedef struct { u32 key, class_, shape, flags; } NeighbourInfo;

// The info of a token that was handed back is arbitrary: the host decides its neighbours too.
INLINE NeighbourInfo neighbour_info(GLOBAL const Token *tokens, GLOBAL const Stored *options, GLOBAL const u32 *leaders, u32 i) {
	NeighbourInfo info = {0, 0, 0, 0};
	if (!(tokens[i].marks & MARK_COUNT)) return info;
	Stored best = options[MAX_OPTIONS * leaders[i]];
	info.key = best.key;
	info.class_ = best.class_deficit & 0xffff;
	info.shape = tokens[i].marks >> MARK_SHAPE_SHIFT & 3;
	info.flags = best.detail >> 24;
	return info;
}

// weigh_neighbours is Window.Fill and Window.AppendFeatures. It writes only those
// fields of a token that its neighbours do not read.
KERNEL void weigh_neighbours(TOKEN_ARGS) {
	Tables t = open_tables(image, model, 0);
	for (u32 i = GLOBAL_ID, n = status[TOKENS]; i < n; i += GLOBAL_SIZE) {
		u32 count = tokens[i].marks & MARK_COUNT, start = tokens[i].start, end = tokens[i].end;
		if (count < 2) continue;
		NeighbourInfo w[2 * OWN + 1] = {{0}};
		w[OWN] = neighbour_info(tokens, options, LEADERS, i);
		bool any = false, back = true, on = true;
#pragma unroll
		for (u32 d = 1; d <= OWN; d++) {
			back = back && i >= d && tokens[i - d].kind != KIND_NEWLINE && start - tokens[i - d].start <= REACH && !(tokens[i - d].marks & MARK_ENDS);
			on = on && i + d < n && tokens[i + d].kind != KIND_NEWLINE && tokens[i + d].end - end <= REACH;
			if (back) w[OWN - d] = neighbour_info(tokens, options, LEADERS, i - d);
			if (on) w[OWN + d] = neighbour_info(tokens, options, LEADERS, i + d);
			any = any || back || on;
			on = on && !(tokens[i + d].marks & MARK_ENDS);
		}
		u32 far_left = w[0].class_, left = w[1].class_, right = w[3].class_, far_right = w[4].class_;
		u32 shapes = w[OWN].shape | w[1].shape << 2 | w[3].shape << 4 | (left == 0) << 6 | (far_left == 0) << 7;
		u32 ascii = ((w[0].flags | w[1].flags | w[3].flags | w[4].flags) & FLAG_ASCII) != 0;
		i32 top = 0;
		for (u32 k = 0; any && k < count; k++) {
			Stored o = options[MAX_OPTIONS * LEADERS[i] + k];
			u32 class_ = o.class_deficit & 0xffff, deficit = o.class_deficit >> 16, pos = o.detail >> 16 & 0xff, flags = o.detail >> 24;
			i32 score = weight(&t, T_CONTEXT, class_, left) + weight(&t, T_CONTEXT + 1, class_, right)
				+ weight(&t, T_CONTEXT + 2, class_, w[1].key) + weight(&t, T_CONTEXT + 3, class_, w[3].key)
				+ weight(&t, T_CONTEXT + 4, o.key + pos, left) + weight(&t, T_CONTEXT + 5, o.key + pos, right)
				+ weight(&t, T_CONTEXT + 6, o.key, w[1].key) + weight(&t, T_CONTEXT + 7, o.key, w[3].key)
				+ weight(&t, T_CONTEXT + 8, class_, left << 16 | right) + weight(&t, T_CONTEXT + 9, class_, right << 16 | far_right)
				+ weight(&t, T_CONTEXT + 10, class_, far_left << 16 | left) + weight(&t, T_CONTEXT + 11, pos | flags << 8, shapes)
				+ weight(&t, T_CONTEXT + 12, flags, ascii) + weight(&t, T_CONTEXT + 13, deficit / HALF_UNIT, o.key == w[OWN].key)
				- (i32)deficit;
			if (k > 0 && score <= top) continue;
			top = score;
			tokens[i].id = o.id;
			tokens[i].pos = pos;
			tokens[i].flags = flags;
		}
	}
}
