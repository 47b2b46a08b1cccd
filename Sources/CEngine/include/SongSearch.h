#pragma once
#include <stdint.h>

enum {
    /// Pitch classes to the octave. Every second one is a key in which a hum is tried.
    whistle_sweep_classes = 32,
    /// A step of a song: classes `2c` and `2c + 1` in the low and high half of byte `c`, then a signed byte for rests.
    whistle_sweep_step_size = 17,
    /// What is added to a class's gain to make it fit half a byte.
    whistle_sweep_gain_bias = 6,
    /// A row of a hum is `rest`, or its pitch class, plus `faint` if it counts half.
    whistle_sweep_faint = 32,
    whistle_sweep_rest = 64,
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

/// Warps hums along songs in every key, with the widest vectors that the processor has.
///
/// `rows` are those of each hum in turn, and each count is even and under 500. `ends[hum * step_count + step]` becomes
/// 256 times the best sum of a path that ends at that step, plus its key in pitch classes.
void whistle_sweep(
    const uint8_t *steps, long step_count, const uint8_t *rows, const long *row_counts, long hum_count,
    whistle_sweep_costs costs, int16_t *ends);

enum {
    /// The keys in a cell of the second stage.
    whistle_warp_keys = 8,
    /// A step of a song there: its gains, and then the first again, so that any eight keys lie side by side.
    whistle_warp_step_size = whistle_sweep_classes + whistle_warp_keys,
};

/// A pitch class in the lowest key, and what it counts for.
typedef struct {
    long pitch_class;
    float weight;
} whistle_warp_pitch;

/// What one row of a hum earns: the gain of `held`, the rise of `arriving` and the fall of `leaving`.
typedef struct {
    whistle_warp_pitch held, arriving, leaving;
} whistle_warp_row;

/// As for the sweep, and what it costs to move to the next key.
typedef struct {
    float skip, stall, drift;
} whistle_warp_costs;

/// Where a row's first cell is in the table, and those of the same step in the two rows before.
typedef struct {
    long own, above, two_above;
} whistle_warp_cells;

/// Fills in what `count` cells of a row earn, and the best sums of paths that end in them.
///
/// `steps` starts one before that of the first cell, and goes on one past that of the last.
void whistle_warp(
    const float *steps, long count, whistle_warp_row row, whistle_warp_costs costs, whistle_warp_cells first,
    void *gains, void *sums);
