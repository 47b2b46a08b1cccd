#include "CSongSearch.h"

#include <string.h>

/// One row in every key.
typedef int8_t keys __attribute__((vector_size(32), aligned(1), may_alias));
/// Two rows. This is one register with AVX-512, two with AVX2 and four with SSE or NEON.
typedef int8_t pair __attribute__((vector_size(64), aligned(1), may_alias));
typedef uint8_t packed __attribute__((vector_size(16), aligned(1), may_alias));
typedef int16_t wide __attribute__((vector_size(64)));

#define EIGHT(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
#define THIRTY_TWO(n) EIGHT(n), EIGHT(n + 8), EIGHT(n + 16), EIGHT(n + 24)
#define INLINE static inline __attribute__((always_inline))
#define ADD __builtin_elementwise_add_sat
#define SUBTRACT __builtin_elementwise_sub_sat
#define MAX __builtin_elementwise_max

/// What each kind of row earns at one step. An octave is there twice, so that reading on from a row's pitch class gives
/// its gain in every key.
typedef struct {
    _Alignas(64) keys whole[2], faint[2], rest;
} gains;

INLINE void unpack(const uint8_t *step, int8_t toll, gains *into) {
    const packed halves = *(const packed *)step;
    const keys whole = (keys)__builtin_shufflevector(halves & 15, halves >> 4, THIRTY_TWO(0)) - whistle_sweep_gain_bias;
    into->whole[0] = into->whole[1] = whole - toll;
    into->faint[0] = into->faint[1] = whole / 2 - toll;
    into->rest = (keys){0} - (int8_t)step[16];
}

#if defined(__x86_64__)
__attribute__((target_clones("avx512bw", "avx2", "sse4.1", "default")))
#endif
static void sweep(
    const uint8_t *steps, long step_count, const uint8_t *rows, long row_count, whistle_sweep_costs costs,
    int16_t *ends)
{
    const pair none = (pair){0} + INT8_MIN, skip = (pair){0} + costs.skip, stall = (pair){0} + costs.stall;
    // The sums at three steps in turn. Place 0 is before the first row.
    _Alignas(64) keys sums[3][whistle_sweep_most_rows + 2];
    memset(sums, INT8_MIN, sizeof sums);
    keys *now = sums[0], *last = sums[1], *before_last = sums[2];
    now[0] = last[0] = before_last[0] = (keys){0} + costs.start;

    // Each step is unpacked one early, since a load that straddles two fresh stores has to wait for them.
    gains unpacked[2];
    unpack(steps, costs.toll, unpacked);

    for (long step = 0; step < step_count; step++) {
        const long next = step + 1;
        if (next < step_count) unpack(steps + next * whistle_sweep_step_size, costs.toll, unpacked + (next & 1));
        const int8_t *gain_of = (const int8_t *)(unpacked + (step & 1));

        pair stalled_above = none;
        for (long row = 0; row < row_count; row += 2) {
            const pair gain = __builtin_shufflevector(
                *(const keys *)(gain_of + rows[row]), *(const keys *)(gain_of + rows[row + 1]), THIRTY_TWO(0),
                THIRTY_TWO(32));
            const pair in_step = *(const pair *)(last + row);
            const pair skipping = SUBTRACT(*(const pair *)(before_last + row), skip);
            const pair stalled = ADD(in_step, gain - stall);
            const pair stalling = __builtin_shufflevector(stalled_above, stalled, THIRTY_TWO(32), THIRTY_TWO(64));
            *(pair *)(now + row + 1) = ADD(gain, MAX(in_step, MAX(skipping, stalling)));
            stalled_above = stalled;
        }
        ends[step] = __builtin_reduce_max(__builtin_convertvector(now[row_count], wide) * 256 + (wide){THIRTY_TWO(0)});

        keys *spare = before_last;
        before_last = last;
        last = now;
        now = spare;
    }
}

void whistle_sweep(
    const uint8_t *steps, long step_count, const uint8_t *rows, long row_count, whistle_sweep_costs costs,
    int16_t *ends)
{
    sweep(steps, step_count, rows, row_count, costs, ends);
}
