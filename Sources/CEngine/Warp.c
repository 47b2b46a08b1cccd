#include "SongSearch.h"
#include "Vectors.h"

typedef float keys __attribute__((vector_size(4 * whistle_warp_keys), aligned(4), may_alias));

#define GAINS(step, pitch) (*(const keys *)(steps + (step) * whistle_warp_step_size + (pitch).pitch_class))

WIDE_VECTORS static void warp(
    const float *steps, long count, whistle_warp_row row, whistle_warp_costs costs, whistle_warp_cells first,
    keys *gains, keys *sums)
{
    const whistle_warp_pitch presence = {.pitch_class = whistle_warp_step_size - whistle_warp_keys};
    for (long cell = 0; cell < count; cell++) {
        const keys gain = row.held.weight * GAINS(cell + 1, row.held)
            + row.arriving.weight * (GAINS(cell + 2, row.arriving) - GAINS(cell, row.arriving))
            + row.leaving.weight * (GAINS(cell, row.leaving) - GAINS(cell + 2, row.leaving))
            + row.presence * GAINS(cell + 1, presence) + row.swell * (GAINS(cell + 2, presence) - GAINS(cell, presence));
        const keys in_step = sums[first.above + cell - 1];
        const keys skipping = sums[first.above + cell - 2] - costs.skip;
        const keys stalling = sums[first.two_above + cell - 1] + gains[first.above + cell] - costs.stall;
        const keys sum = gain + HIGHER(in_step, HIGHER(skipping, stalling));
        const keys lower = __builtin_shufflevector(sum, sum, 0, 0, 1, 2, 3, 4, 5, 6);
        const keys higher = __builtin_shufflevector(sum, sum, 1, 2, 3, 4, 5, 6, 7, 7);
        gains[first.own + cell] = gain;
        sums[first.own + cell] = HIGHER(sum, HIGHER(lower, higher) - costs.drift);
    }
}

void whistle_warp(
    const float *steps, long count, whistle_warp_row row, whistle_warp_costs costs, whistle_warp_cells first,
    void *gains, void *sums)
{
    warp(steps, count, row, costs, first, gains, sums);
}
