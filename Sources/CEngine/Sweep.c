#include "SongSearch.h"

// A song is cut into strips, one for each lane of a vector, and all of them advance together. The step before is then
// simply the vector before, and only the first two steps of a strip look into the lane beside them.
enum {
    strips = 64,
    /// `add_rows` looks this far back from the end of a strip.
    least_depth = 4,
    /// The steps of a strip. What would need more is swept in pages.
    most_depth = 32,
};

/// One register with AVX-512, two with AVX2 and four with SSE or NEON.
typedef int8_t lanes __attribute__((vector_size(strips)));
typedef uint8_t unsigned_lanes __attribute__((vector_size(strips)));
typedef uint8_t sixteen __attribute__((vector_size(16), aligned(1), may_alias));

#define EIGHT(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
#define SIXTEEN(n) EIGHT(n), EIGHT(n + 8)
#define FOUR_PAIRS(n) n, n + 16, n + 1, n + 17, n + 2, n + 18, n + 3, n + 19
#define INTERLEAVE(a, b, from) __builtin_shufflevector(a, b, FOUR_PAIRS(from), FOUR_PAIRS(from + 4))
/// Moves each lane of `b` on to the next strip, and fills the first from `a`.
#define NEXT_STRIP(a, b) __builtin_shufflevector(a, b, SIXTEEN(63), SIXTEEN(79), SIXTEEN(95), SIXTEEN(111))
#define LANE(vector, strip) ((int8_t *)&(vector))[strip]
#define INLINE static inline __attribute__((always_inline))
#define ADD __builtin_elementwise_add_sat
#define SUBTRACT __builtin_elementwise_sub_sat
#define MAX __builtin_elementwise_max
#define MIN __builtin_elementwise_min
/// A cell's sum, given those of the row above at the two steps before, and that of a stall at its own.
#define SUM(gain, last, before_last, stalled) ADD(gain, MAX(last, MAX(SUBTRACT(before_last, skip), stalled)))

INLINE void transpose(sixteen square[16]) {
#pragma unroll
    for (int round = 0; round < 4; round++) {
        sixteen mixed[16];
        for (int row = 0; row < 8; row++) {
            mixed[2 * row] = INTERLEAVE(square[row], square[row + 8], 0);
            mixed[2 * row + 1] = INTERLEAVE(square[row], square[row + 8], 8);
        }
        for (int row = 0; row < 16; row++) square[row] = mixed[row];
    }
}

/// Fills in what each kind of row earns at each step of the strips. The song's last step pads them.
INLINE void unpack(const uint8_t *steps, long step_count, int8_t toll, long depth, lanes gains[][depth]) {
    for (long step = 0; step < depth; step++) {
        unsigned_lanes bytes[16];
        for (long first = 0; first < strips; first += 16) {
            sixteen square[16];
            for (long strip = first; strip < first + 16; strip++) {
                const uint8_t *packed = steps + MIN(strip * depth + step, step_count - 1) * whistle_sweep_step_size;
                square[strip - first] = *(const sixteen *)packed;
                LANE(gains[whistle_sweep_rest][step], strip) = -packed[16];
            }
            transpose(square);
            for (int byte = 0; byte < 16; byte++) *(sixteen *)&LANE(bytes[byte], first) = square[byte];
        }
#pragma unroll 2
        for (int pitch = 0; pitch < whistle_sweep_classes; pitch++) {
            const unsigned_lanes both = bytes[pitch / 2];
            const lanes gain = (lanes)(pitch % 2 ? both >> 4 : both & 15) - whistle_sweep_gain_bias;
            gains[pitch][step] = gain - toll;
            gains[pitch + whistle_sweep_faint][step] = gain / 2 - toll;
        }
    }
}

INLINE int in_key(int row, int key) {
    return row == whistle_sweep_rest ? row : (row & whistle_sweep_faint) + ((row + key) & (whistle_sweep_classes - 1));
}

/// Moves `sums` and `stalls` on by two rows, the first of which stays in registers. `edge` comes before the song.
INLINE void add_rows(
    const lanes *upper, const lanes *lower, int8_t edge, whistle_sweep_costs costs, long depth, lanes *sums,
    lanes *stalls)
{
    const lanes none = (lanes){0} + INT8_MIN, skip = (lanes){0} + costs.skip;
    const long end = depth - 1;
    lanes above[2], between[2];
    for (long back = 0; back < 2; back++) {
        const long step = end - back;
        above[back] = NEXT_STRIP((lanes){0} + edge, sums[step]);
        between[back] = NEXT_STRIP(none, SUM(upper[step], sums[step - 1], sums[step - 2], stalls[step]));
    }
#pragma unroll 2
    for (long step = 0; step < depth; step++) {
        const lanes first = upper[step], second = lower[step];
        const lanes old = sums[step], new = SUM(first, above[0], above[1], stalls[step]);
        sums[step] = SUM(second, between[0], between[1], ADD(above[0], first - costs.stall));
        stalls[step] = ADD(between[0], second - costs.stall);
        above[1] = above[0], above[0] = old;
        between[1] = between[0], between[0] = new;
    }
}

#if defined(__x86_64__)
__attribute__((target_clones("avx512bw", "avx2", "sse4.1", "default")))
#endif
static void sweep_page(
    const uint8_t *steps, long step_count, const uint8_t *rows, const long *row_counts, long hum_count,
    whistle_sweep_costs costs, int16_t *ends, long ends_per_hum)
{
    const long depth = MAX((step_count + strips - 1) / strips, (long)least_depth);
    const lanes none = (lanes){0} + INT8_MIN;
    lanes gains[whistle_sweep_rest + 1][depth], sums[depth], stalls[depth], best[depth], best_key[depth];
    unpack(steps, step_count, costs.toll, depth, gains);
    for (long hum = 0; hum < hum_count; rows += row_counts[hum++], ends += ends_per_hum) {
        for (long step = 0; step < depth; step++) best[step] = best_key[step] = none;
        for (int8_t key = 0; key < whistle_sweep_classes; key += 2) {
            for (long step = 0; step < depth; step++) sums[step] = (lanes){0} + costs.start, stalls[step] = none;
            for (long row = 0; row < row_counts[hum]; row += 2) {
                add_rows(
                    gains[in_key(rows[row], key)], gains[in_key(rows[row + 1], key)],
                    row == 0 ? costs.start : INT8_MIN, costs, depth, sums, stalls);
            }
            for (long step = 0; step < depth; step++) {
                best_key[step] = MAX(best_key[step], (lanes)(sums[step] >= best[step]) & key);
                best[step] = MAX(best[step], sums[step]);
            }
        }
        for (long strip = 0; strip * depth < step_count; strip++) {
            for (long step = 0; step < MIN(depth, step_count - strip * depth); step++) {
                ends[strip * depth + step] = 256 * LANE(best[step], strip) + LANE(best_key[step], strip);
            }
        }
    }
}

void whistle_sweep(
    const uint8_t *steps, long step_count, const uint8_t *rows, const long *row_counts, long hum_count,
    whistle_sweep_costs costs, int16_t *ends)
{
    long longest = 0;
    for (long hum = 0; hum < hum_count; hum++) longest = MAX(longest, row_counts[hum]);
    // Pages overlap by the longest path. The last is done first, so that the ends which lack their past are replaced.
    for (long end = step_count, first = step_count; first > 0; end = first + 2 * longest) {
        first = MAX(end - strips * most_depth, 0L);
        const uint8_t *page = steps + first * whistle_sweep_step_size;
        sweep_page(page, end - first, rows, row_counts, hum_count, costs, ends + first, step_count);
    }
}
