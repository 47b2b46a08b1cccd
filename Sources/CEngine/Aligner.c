#include "Aligner.h"

#include <stddef.h>

#include "Vectors.h"

/// The cells of two neighbouring columns, and the fields of those columns.
typedef int16_t pair __attribute__((ext_vector_type(16), aligned(2), may_alias));
typedef int16_t fields __attribute__((ext_vector_type(sizeof(whistle_align_column)), aligned(2), may_alias));

#define PAIR(cells, column) (*(pair *)((cells) + (column)))
#define EIGHT(n) n, n, n, n, n, n, n, n
#define LANE(column, name) (column * sizeof(whistle_align_column) + offsetof(whistle_align_column, name)) / 2
#define IN_EVERY_KEY(a, name) __builtin_shufflevector(a, a, EIGHT(LANE(0, name)), EIGHT(LANE(1, name)))
#define TWICE(a) __builtin_shufflevector(a, a, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7)
#define KEYS_BELOW(a) __builtin_shufflevector(a, a, 0, 0, 1, 2, 3, 4, 5, 6, 8, 8, 9, 10, 11, 12, 13, 14)
#define KEYS_ABOVE(a) __builtin_shufflevector(a, a, 1, 2, 3, 4, 5, 6, 7, 7, 9, 10, 11, 12, 13, 14, 15, 15)

WIDE_VECTORS static void align(
    const whistle_align_row *rows, const whistle_align_band *bands, long row_count, const whistle_align_column *columns,
    whistle_align_keys keys, whistle_align_errors errors, int16_t drift, whistle_align_keys *totals) {
    const pair ceiling = whistle_align_ceiling, least = errors.least, most = errors.most;
    for (long number = 0; number < row_count; number++) {
        const whistle_align_row row = rows[number];
        const whistle_align_band band = bands[number];
        const pair sung = TWICE(keys) + row.pitch;
        const bool drifts = number + 1 < row_count && rows[number + 1].may_drift;
        const whistle_align_keys *above = totals + bands[number > 0 ? number - 1 : 0].origin;
        whistle_align_keys *own = totals + band.origin;
        for (long column = band.first; column < band.end; column += 2) {
            const fields line = *(const fields *)(columns + column);
            const pair before = number == 0
                ? IN_EVERY_KEY(line, start_cost)
                : LOWER(PAIR(above, column - 1), LOWER(PAIR(above, column - 2), PAIR(above, column)) + row.warp_cost);
            const pair distance = ABSOLUTE(IN_EVERY_KEY(line, pitch) - sung);
            const pair error = LOWER(distance, ABSOLUTE(distance - errors.octave) + errors.jump);
            const pair attack = IN_EVERY_KEY(line, attack_charge) * row.onset_cost;
            const pair total = LOWER(before + LOWER(HIGHER(error, least), most) * row.weight + attack, ceiling);
            PAIR(own, column) = drifts ? LOWER(total, LOWER(KEYS_BELOW(total), KEYS_ABOVE(total)) + drift) : total;
        }
        own[band.first - 2] = own[band.end] = whistle_align_ceiling;
        own[band.first - 1] = band.entry;
    }
}

void whistle_align(
    const whistle_align_row *rows, const whistle_align_band *bands, long row_count, const whistle_align_column *columns,
    whistle_align_keys keys, whistle_align_errors errors, int16_t drift, whistle_align_keys *totals) {
    align(rows, bands, row_count, columns, keys, errors, drift, totals);
}
