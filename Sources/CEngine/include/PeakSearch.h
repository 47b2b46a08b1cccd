#pragma once
#include <stdint.h>

enum {
    whistle_peak_bands = 256,
    whistle_peaks_per_step = 4,
    /// A place is two steps. Places are counted so many at a time, and a query spans at most `whistle_peak_span`.
    whistle_peak_tile = 256,
    whistle_peak_span = 96,
    /// The places of one band in the working memory.
    whistle_peak_row = 4 * whistle_peak_tile + whistle_peak_span + 32,
    /// The first place is this far before the song, since a query may start a little early.
    whistle_peak_lead = 8,
};

/// Counts, for each place in a song and each of a query's speeds, the song's peaks that fall on the query's cells.
///
/// A cell is `band * whistle_peak_row + place`, and each speed has `cell_count` of them. `rows` is a row of zeros for
/// each band, and is left so. `counts` gets `place_count` bytes for each speed, which is a multiple of the tile.
void whistle_count_peaks(
    const uint8_t *peaks, long step_count, const int32_t *cells, long cell_count, long speed_count, uint8_t *rows,
    uint8_t *counts, long place_count);
