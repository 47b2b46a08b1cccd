#include "OutlineScan.h"

#include "Vectors.h"

typedef uint8_t lanes __attribute__((ext_vector_type(WHISTLE_SCAN_LANES), aligned(1), may_alias));
typedef int8_t signed_lanes __attribute__((ext_vector_type(WHISTLE_SCAN_LANES)));

#define AT(bytes, index) (*(lanes *)((bytes) + (index)))
#define SUM __builtin_elementwise_add_sat
#define WHERE(condition, yes, no) (((lanes)(condition) & (yes)) | (~(lanes)(condition) & (no)))

// From this share of the rows on, every few rows, places are dropped where no path is likely to end under the cutoff.
#define FIRST_PRUNING 0.3f
#define ROWS_PER_PRUNING 6
// How far above its share of the cutoff a path may be halfway. It is less toward either end.
#define LEEWAY 6

/// Lists the vectors that a path under `bound` can reach before the next pruning, from the right, and counts them.
static inline __attribute__((always_inline)) long prune(uint8_t *costs, long count, uint8_t bound, int32_t *live) {
    long kept = 0;
    for (long index = count - WHISTLE_SCAN_LANES; index > 0; index -= WHISTLE_SCAN_LANES) {
        const lanes own = AT(costs, index);
        const int is_live = __builtin_reduce_min(LOWER(own, AT(costs, index - 2 * ROWS_PER_PRUNING))) <= bound;
        AT(costs, index) = own | (lanes)(uint8_t)(is_live - 1);
        live[kept] = (int32_t)index;
        kept += is_live;
    }
    return kept;
}

WIDEST_VECTORS static void scan(
    const whistle_scan_row *rows, long row_count, uint8_t cutoff, const uint8_t *steps, uint8_t *costs, uint8_t *keys,
    long count, int32_t *live) {
    // The first row only sets each path's key.
    const lanes first = rows[0].level;
    for (long index = 0; index < count; index += WHISTLE_SCAN_LANES) AT(keys, index) = AT(steps, index) - first;

    long live_count = 0;
    for (long index = count - WHISTLE_SCAN_LANES; index > 0; index -= WHISTLE_SCAN_LANES) live[live_count++] = index;
    for (long number = 1; number < row_count; number++) {
        const float done = (float)number / row_count;
        if (cutoff < UINT8_MAX && done >= FIRST_PRUNING && number % ROWS_PER_PRUNING == 0) {
            const int bound = cutoff * done + 4 * LEEWAY * done * (1 - done) + 2;
            live_count = prune(costs, count, bound < UINT8_MAX ? bound : UINT8_MAX, live);
        }
        const lanes level = rows[number].level, cap = rows[number].cap, warp = rows[number].warp;
        const signed_lanes pull = (int8_t)rows[number].pull;
        // From the right, so that the places on the left still hold the row before.
        for (long vector = 0; vector < live_count; vector++) {
            const long index = live[vector];
            const lanes held = AT(costs, index), even = AT(costs, index - 1);
            const lanes uneven = LOWER(held, AT(costs, index - 2));
            const lanes before = LOWER(even, SUM(uneven, warp));
            const lanes uneven_key = WHERE(uneven == held, AT(keys, index), AT(keys, index - 2));
            const lanes key = WHERE(before == even, AT(keys, index - 1), uneven_key);
            const signed_lanes error = (signed_lanes)(AT(steps, index) - level - key);
            AT(costs, index) = SUM(before, LOWER((lanes)ABSOLUTE(error) >> 3, cap));
            AT(keys, index) = key + (lanes)HIGHER(LOWER(error, pull), -pull);
        }
    }
}

void whistle_scan_outline(
    const whistle_scan_row *rows, long row_count, uint8_t cutoff, const uint8_t *steps, uint8_t *costs, uint8_t *keys,
    long count, int32_t *scratch) {
    if (row_count > 0) scan(rows, row_count, cutoff, steps, costs, keys, count, scratch);
}

void whistle_halve_outline(const uint8_t *restrict steps, uint8_t *restrict coarse, long count) {
    for (long index = 0; index < count; index++) {
        coarse[index] = steps[2 * index] + ((int8_t)(steps[2 * index + 1] - steps[2 * index]) >> 1);
    }
}
