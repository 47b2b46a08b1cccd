#pragma once
#include <stdint.h>

enum {
    /// Pitch classes to the octave. Each is a key in which a hum is tried, and a lane of a vector.
    whistle_sweep_classes = 32,
    /// A step of a song: classes `c` and `c + 16` in the low and high half of byte `c`, then a signed byte of loudness.
    whistle_sweep_step_size = 17,
    /// What is added to a class's gain to make it fit half a byte.
    whistle_sweep_gain_bias = 6,
    /// A row of a hum is its pitch class, or that plus `faint` if it counts half, or `rest`.
    whistle_sweep_faint = 64,
    whistle_sweep_rest = 128,
    whistle_sweep_most_rows = 160,
};

/// What keeps a sum of gains within a byte, and what it costs to leave the hum's tempo.
typedef struct {
    /// The sum before the first row.
    int8_t start;
    /// What is taken from the gain of each row that is not a rest.
    int8_t toll;
    /// For passing over a step of the song.
    int8_t skip;
    /// For giving one step of the song to two rows.
    int8_t stall;
} whistle_sweep_costs;

/// Warps a hum along a song in every key at once, with the widest vectors that the processor has.
///
/// `ends[step]` becomes 256 times the best sum of a path that ends at that step, plus its key.
/// `row_count` is even, from 2 to `whistle_sweep_most_rows`.
void whistle_sweep(
    const uint8_t *steps, long step_count, const uint8_t *rows, long row_count, whistle_sweep_costs costs,
    int16_t *ends);
