#include "PeakSearch.h"
#include "Vectors.h"

// A page of the song is drawn as a row of places for each band. A cell of the query then adds its row, shifted by its
// time, to the counts of all places at once.
enum { width = 64, vectors = whistle_peak_tile / width, page = 4 * whistle_peak_tile };
typedef uint8_t lanes __attribute__((vector_size(width), aligned(1), may_alias));

static inline void draw(const uint8_t *peaks, long step_count, long first_place, uint8_t *rows, int change) {
    const long first = 2 * (first_place - whistle_peak_lead);
    for (long step = HIGHER(first, 0L); step < LOWER(step_count, first + 2 * (page + whistle_peak_span)); step++) {
        for (int peak = 0; peak < whistle_peaks_per_step; peak++) {
            rows[peaks[step * whistle_peaks_per_step + peak] * whistle_peak_row + (step - first) / 2] += change;
        }
    }
}

WIDEST_VECTORS static void count_tile(const uint8_t *rows, const int32_t *cells, long cell_count, uint8_t *counts) {
    lanes sums[vectors] = {0};
    for (long cell = 0; cell < cell_count; cell++) {
#pragma unroll
        for (int vector = 0; vector < vectors; vector++) {
            sums[vector] = __builtin_elementwise_add_sat(sums[vector], ((const lanes *)(rows + cells[cell]))[vector]);
        }
    }
    for (int vector = 0; vector < vectors; vector++) ((lanes *)counts)[vector] = sums[vector];
}

void whistle_count_peaks(
    const uint8_t *peaks, long step_count, const int32_t *cells, long cell_count, long speed_count, uint8_t *rows,
    uint8_t *counts, long place_count)
{
    for (long first = 0; first < place_count; first += page) {
        draw(peaks, step_count, first, rows, 1);
        for (long tile = first; tile < LOWER(place_count, first + page); tile += whistle_peak_tile) {
            for (long speed = 0; speed < speed_count; speed++) {
                count_tile(rows + tile - first, cells + speed * cell_count, cell_count, counts + speed * place_count + tile);
            }
        }
        draw(peaks, step_count, first, rows, -1);
    }
}
