// Kernels that between them use everything in kernel.h.

CONSTANT u8 primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

KERNEL void nothing() {}

KERNEL void affine(GLOBAL u32 *RESTRICT out, GLOBAL const u32 *RESTRICT in, u32 n, u32 a, i32 b) {
	u32 i = GLOBAL_ID;
	if (i < n) out[i] = a * in[i] + b;
}

// Seven words a value.
KERNEL void bits(GLOBAL u32 *out, GLOBAL const u64 *in) {
	u64 x = in[GLOBAL_ID];
	out += 7 * GLOBAL_ID;
	out[0] = popcount32((u32)x);
	out[1] = popcount64(x);
	out[2] = clz32((u32)x);
	out[3] = clz64(x);
	out[4] = ctz32((u32)x);
	out[5] = ctz64(x);
	out[6] = (u32)((i8)x + (i16)x + (u8)x + (u16)x + ((i64)x >> 40)) + primes[x & 7];
}

// Six words a thread.
KERNEL void position(GLOBAL u32 *out) {
	out += 6 * (ROW_ID * GLOBAL_SIZE + GLOBAL_ID);
	out[0] = LOCAL_ID;
	out[1] = GROUP_SIZE;
	out[2] = GROUP_ID;
	out[3] = GROUP_COUNT;
	out[4] = ROW_ID;
	out[5] = ROW_COUNT;
}

INLINE void tally(LOCAL u32 *bins, u8 byte) { ATOMIC_ADD(&bins[byte], 1); }

KERNEL void histogram(GLOBAL u32 *out, GLOBAL const u8 *in, u32 n) {
	SHARED u32 bins[256];
	for (u32 i = LOCAL_ID; i < 256; i += GROUP_SIZE) bins[i] = 0;
	BARRIER();
	for (u32 i = GLOBAL_ID; i < n; i += GLOBAL_SIZE) tally(bins, in[i]);
	BARRIER();
	for (u32 i = LOCAL_ID; i < 256; i += GROUP_SIZE) ATOMIC_ADD(&out[i], bins[i]);
}

KERNEL void atomics(GLOBAL u32 *out, GLOBAL const u32 *in) {
	u32 x = in[GLOBAL_ID];
	ATOMIC_MIN(&out[0], x);
	ATOMIC_MAX(&out[1], x);
	ATOMIC_AND(&out[2], x);
	ATOMIC_OR(&out[3], x);
	// Exactly one thread finds each of these still zero.
	if (ATOMIC_SWAP(&out[4], 7) == 0) ATOMIC_ADD(&out[5], 1);
	if (ATOMIC_CAS(&out[6], 0, 9) == 0) ATOMIC_ADD(&out[7], 1);
}
