#include "SongSearch.h"
#include "Vectors.h"

// Each lane of a vector follows one strip of a song, and all of them advance together. The step before is then simply
// the vector before, and only the first few steps of a strip look into the lane beside them.
enum {
    strips = 64,
    depth = whistle_sweep_strip,
    /// A block looks this far back, so that many steps of the strip before stand in front of each strip.
    lead = whistle_sweep_block + 1,
    fields = whistle_sweep_step_size,
    /// A wait goes on into the next strip if it began within so many steps of that.
    longest_wait = 20,
};

/// One register with AVX-512, two with AVX2 and four with SSE or NEON.
typedef int8_t lanes __attribute__((vector_size(strips)));
typedef uint8_t unsigned_lanes __attribute__((vector_size(strips)));
typedef uint8_t sixteen __attribute__((vector_size(16), aligned(1), may_alias));

#define EIGHT(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
#define SIXTEEN(n) EIGHT(n), EIGHT(n + 8)
#define FOUR_PAIRS(n) n, n + 16, n + 1, n + 17, n + 2, n + 18, n + 3, n + 19
#define INTERLEAVE(a, b, from) __builtin_shufflevector(a, b, FOUR_PAIRS(from), FOUR_PAIRS(from + 4))
#define INLINE static inline __attribute__((always_inline))
#define ADD __builtin_elementwise_add_sat
#define SUBTRACT __builtin_elementwise_sub_sat

/// Each lane takes the one before it.
#define FROM_STRIP_BEFORE(own) __builtin_shufflevector(own, own, SIXTEEN(63), SIXTEEN(79), SIXTEEN(95), SIXTEEN(111))

/// Gives each strip's first steps their past, which is the end of the strip before.
INLINE void join(lanes steps[lead + depth]) {
    for (int step = 0; step < lead; step++) steps[step] = FROM_STRIP_BEFORE(steps[depth + step]);
}

/// Turns strips of bytes into bytes of strips, a square of sixteen at a time. The last strip fills the spare lanes.
INLINE void transpose(const uint8_t *bytes, long strip_count, unsigned_lanes turned[depth * fields]) {
    for (long first = 0; first < strips; first += 16) {
        for (long byte = 0; byte < depth * fields; byte += 16) {
            sixteen square[16], mixed[16];
            for (long row = 0; row < 16; row++) {
                square[row] = *(const sixteen *)(bytes + LOWER(first + row, strip_count - 1) * depth * fields + byte);
            }
#pragma unroll
            for (int round = 0; round < 4; round++) {
                for (int row = 0; row < 8; row++) {
                    mixed[2 * row] = INTERLEAVE(square[row], square[row + 8], 0);
                    mixed[2 * row + 1] = INTERLEAVE(square[row], square[row + 8], 8);
                }
                for (int row = 0; row < 16; row++) square[row] = mixed[row];
            }
            for (int row = 0; row < 16; row++) *(sixteen *)((uint8_t *)&turned[byte + row] + first) = square[row];
        }
    }
}

/// Four times what a peak gives a pitch class: its height, less with the distance.
#define FLANK(peak, pitch) \
    SUBTRACT((peak & 7) * 4, SUBTRACT((unsigned_lanes)ABSOLUTE((lanes)((peak & 0xF8) - (uint8_t)(8 * pitch))), flat))

/// Fills in what each kind of term earns at each step.
INLINE void unpack(const unsigned_lanes bytes[depth * fields], lanes gains[][lead + depth]) {
    const unsigned_lanes flat = (unsigned_lanes){0} + 4;
    for (int step = 0; step < depth; step++, bytes += fields) {
        const lanes presence = (lanes)bytes[2];
        const lanes base = presence / 2 - (lanes)((bytes[0] & 7) + (bytes[1] & 7) + 4) / 8 - whistle_sweep_toll;
        for (int pitch = 0; pitch < whistle_sweep_classes; pitch++) {
            gains[pitch][lead + step] = base + (lanes)(HIGHER(FLANK(bytes[0], pitch), FLANK(bytes[1], pitch)) / 4);
        }
        gains[whistle_sweep_sounding][lead + step] = presence;
        gains[whistle_sweep_quiet][lead + step] = -presence;
        gains[whistle_sweep_nothing][lead + step] = (lanes){0};
        gains[whistle_sweep_wait][lead + step] = -HIGHER(presence, (lanes){0}) - (int8_t)(step % 4 == 0);
    }
    for (int kind = 0; kind <= whistle_sweep_nothing; kind++) join(gains[kind]);
}

/// Moves the sums on by a block. It goes backwards, so that the steps before still hold the block before.
INLINE void add_block(const whistle_sweep_term *terms, int key, const lanes gains[][lead + depth], lanes *sums) {
    const lanes *earned[whistle_sweep_terms];
    for (int term = 0; term < whistle_sweep_terms; term++) {
        const int kind = terms[term].kind;
        const int in_key = kind < whistle_sweep_classes ? (kind + key) % whistle_sweep_classes : kind;
        earned[term] = gains[in_key] + lead - terms[term].lag;
    }
    join(sums);
    lanes late = sums[depth + 1], even = sums[depth];
#pragma unroll
    for (int step = depth - 1; step >= 0; step--) {
        const lanes early = sums[step];
        lanes gain = earned[0][step];
        for (int term = 1; term < whistle_sweep_terms; term++) gain += earned[term][step];
        sums[lead + step] = ADD(gain, HIGHER(even, HIGHER(early, late)));
        late = even, even = early;
    }
}

/// Lets each path end later, at a cost for each step.
INLINE void add_wait(const lanes gains[depth], lanes sums[depth]) {
    lanes waiting = (lanes){0} + INT8_MIN;
    for (int step = depth - longest_wait; step < depth; step++) waiting = ADD(HIGHER(waiting, sums[step]), gains[step]);
    waiting = FROM_STRIP_BEFORE(waiting);
    for (int step = 0; step < depth; step++) {
        sums[step] = HIGHER(sums[step], waiting);
        waiting = ADD(sums[step], gains[step]);
    }
}

WIDEST_VECTORS static void sweep_page(
    const uint8_t *steps, long strip_count, const whistle_sweep_term *terms, const long *block_counts, long hum_count,
    whistle_sweep_end *ends)
{
    unsigned_lanes bytes[depth * fields];
    lanes gains[whistle_sweep_wait + 1][lead + depth], sums[lead + depth];
    transpose(steps, strip_count, bytes);
    unpack(bytes, gains);
    for (long hum = 0; hum < hum_count; terms += block_counts[hum++] * whistle_sweep_terms) {
        lanes best = (lanes){0} + INT8_MIN, best_step = {0}, best_key = {0};
        for (int8_t key = 0; key < whistle_sweep_classes; key += 2) {
            for (int step = 0; step < depth; step++) sums[lead + step] = (lanes){0} + whistle_sweep_start;
            for (long block = 0; block < block_counts[hum]; block++) {
                const whistle_sweep_term *own = terms + block * whistle_sweep_terms;
                if (own->kind == whistle_sweep_wait) add_wait(gains[whistle_sweep_wait] + lead, sums + lead);
                else add_block(own, key, gains, sums);
            }
            const lanes before = best;
            for (int8_t step = 0; step < depth; step++) {
                const lanes is_better = (lanes)(sums[lead + step] > best);
                best_step = (is_better & step) | (~is_better & best_step);
                best = HIGHER(best, sums[lead + step]);
            }
            best_key = HIGHER(best_key, (lanes)(best > before) & key);
        }
        for (long strip = 0; strip < strip_count; strip++) {
            ends[strip * hum_count + hum] = (whistle_sweep_end){best[strip], best_step[strip], best_key[strip]};
        }
    }
}

void whistle_sweep(
    const uint8_t *steps, long strip_count, const whistle_sweep_term *terms, const long *block_counts, long hum_count,
    whistle_sweep_end *ends)
{
    long longest = 0;
    for (long hum = 0; hum < hum_count; hum++) longest = HIGHER(longest, block_counts[hum]);
    // Pages overlap by the longest path and a wait. The last is done first, so that ends which lack their past are replaced.
    for (long end = strip_count, first = end; first > 0; end = first + longest * lead / depth + 2) {
        first = HIGHER(end - strips, 0L);
        const uint8_t *page = steps + first * depth * fields;
        sweep_page(page, end - first, terms, block_counts, hum_count, ends + first * hum_count);
    }
}
