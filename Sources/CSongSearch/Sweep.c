#include "CSongSearch.h"

#include <string.h>

/// One row in every key.
typedef int8_t keys __attribute__((vector_size(whistle_sweep_keys), aligned(1), may_alias));
/// One row from each quarter of the hum, so that the rows before them are simply the quad before. This is one register
/// with AVX-512, two with AVX2 and four with SSE or NEON.
typedef int8_t quad __attribute__((vector_size(64), aligned(1), may_alias));
typedef int8_t pair __attribute__((vector_size(32), aligned(1), may_alias));
typedef uint8_t packed __attribute__((vector_size(16), aligned(1), may_alias));
typedef int16_t wide __attribute__((vector_size(32)));

#define EIGHT(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
#define SIXTEEN(n) EIGHT(n), EIGHT(n + 8)
#define JOIN_ROWS(a, b) __builtin_shufflevector(a, b, SIXTEEN(0), SIXTEEN(16))
#define JOIN_PAIRS(a, b) __builtin_shufflevector(a, b, SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48))
#define EACH_TWICE(a) __builtin_shufflevector(a, a, SIXTEEN(0), SIXTEEN(0), SIXTEEN(16), SIXTEEN(16))
/// Moves each row of `b` on to the next quarter, and fills the first from `a`.
#define NEXT_QUARTER(a, b) __builtin_shufflevector(a, b, SIXTEEN(48), SIXTEEN(64), SIXTEEN(80), SIXTEEN(96))
#define GAIN(row) *(const keys *)(gain_of + rows[row])
#define GAINS(row) \
    JOIN_PAIRS(JOIN_ROWS(GAIN(row), GAIN(row + quarter)), JOIN_ROWS(GAIN(row + 2 * quarter), GAIN(row + 3 * quarter)))
#define INLINE static inline __attribute__((always_inline))
#define ADD __builtin_elementwise_add_sat
#define SUBTRACT __builtin_elementwise_sub_sat
#define MAX __builtin_elementwise_max

/// What each kind of row earns at one step: the even pitch classes twice, and then the odd ones twice, so that reading
/// on from a row's own gives its gain in every key.
typedef struct {
    _Alignas(64) quad whole, faint;
    keys rest;
} gains;

INLINE void unpack(const uint8_t *step, int8_t toll, gains *into) {
    const packed halves = *(const packed *)step;
    const pair whole = (pair)JOIN_ROWS(halves & 15, halves >> 4) - whistle_sweep_gain_bias;
    into->whole = EACH_TWICE(whole - toll);
    into->faint = EACH_TWICE(whole / 2 - toll);
    into->rest = (keys){0} - (int8_t)step[16];
}

#if defined(__x86_64__)
__attribute__((target_clones("avx512bw", "avx2", "sse4.1", "default")))
#endif
static void sweep(
    const uint8_t *steps, long step_count, const uint8_t *rows, long row_count, whistle_sweep_costs costs,
    int16_t *ends)
{
    const quad none = (quad){0} + INT8_MIN, start = (quad){0} + costs.start;
    const quad skip = (quad){0} + costs.skip, stall = (quad){0} + costs.stall;
    // For the last two steps, the sums with which each row is reached. The older is written over.
    _Alignas(64) quad sums[2][whistle_sweep_most_rows / 4];
    memset(sums, INT8_MIN, sizeof sums);
    sums[0][0] = sums[1][0] = NEXT_QUARTER(start, none);
    const long quarter = row_count / 4;

    // Each step is unpacked one early, since a load that straddles two fresh stores has to wait for them.
    gains unpacked[2];
    unpack(steps, costs.toll, unpacked);

    for (long step = 0; step < step_count; step++) {
        const long next = step + 1;
        if (next < step_count) unpack(steps + next * whistle_sweep_step_size, costs.toll, unpacked + (next & 1));
        const int8_t *gain_of = (const int8_t *)(unpacked + (step & 1));
        quad *last = sums[next & 1], *before_last = sums[step & 1];

        const quad stalled_at_ends = ADD(last[quarter - 1], GAINS(quarter - 1) - stall);
        quad stalling = NEXT_QUARTER(none, stalled_at_ends), sum = none;
        for (long row = 0; row < quarter; row++) {
            const quad gain = GAINS(row), in_step = last[row], skipping = SUBTRACT(before_last[row], skip);
            before_last[row] = sum;
            sum = ADD(gain, MAX(in_step, MAX(skipping, stalling)));
            stalling = ADD(in_step, gain - stall);
        }
        before_last[0] = NEXT_QUARTER(start, sum);
        const wide end = __builtin_convertvector(__builtin_shufflevector(sum, sum, SIXTEEN(48)), wide);
        ends[step] = __builtin_reduce_max(end * 256 + (wide){SIXTEEN(0)} * 2);
    }
}

void whistle_sweep(
    const uint8_t *steps, long step_count, const uint8_t *rows, long row_count, whistle_sweep_costs costs,
    int16_t *ends)
{
    sweep(steps, step_count, rows, row_count, costs, ends);
}
