#pragma once
#include <stdint.h>

enum {
    /// Pitch classes to the octave. Every second one is a key in which a hum is tried.
    whistle_sweep_classes = 32,
    /// A step of a song: two peaks, each 8 times its class plus its height, and a signed byte for the tune's presence.
    whistle_sweep_step_size = 3,
    /// The steps of a strip. Songs are whole strips, and each strip gives one place.
    whistle_sweep_strip = 32,
    /// A hum keeps its tempo within a block of so many steps, which earns so many terms. The next may start a step
    /// early or late.
    whistle_sweep_block = 4,
    whistle_sweep_terms = 4,
    /// To stay within a byte, a sum starts here, and the toll is taken from the gain of each pitch class.
    whistle_sweep_start = -80,
    whistle_sweep_toll = 1,
    /// The kinds of term besides the pitch classes.
    whistle_sweep_sounding = whistle_sweep_classes,
    whistle_sweep_quiet,
    whistle_sweep_nothing,
    /// A block of these takes no time of the hum's: its path stands still while the song goes on.
    whistle_sweep_wait,
};

/// What a hum expects of the song, so many steps before the end of its block.
typedef struct {
    uint8_t kind, lag;
} whistle_sweep_term;

/// The best path that ends in a strip. Its key is in pitch classes.
typedef struct {
    int8_t sum, step, key;
} whistle_sweep_end;

/// Warps hums along songs in every key, with the widest vectors that the processor has.
///
/// `terms` are those of each hum in turn, which has under 100 blocks. `ends` gets one for each hum, strip after strip.
void whistle_sweep(
    const uint8_t *steps, long strip_count, const whistle_sweep_term *terms, const long *block_counts, long hum_count,
    whistle_sweep_end *ends);

enum {
    /// The keys in a cell of the second stage.
    whistle_warp_keys = 8,
    /// A step of a song there: its gains, and then the first again, so that any eight keys lie side by side. Last
    /// comes the tune's presence, once for each key.
    whistle_warp_step_size = whistle_sweep_classes + 2 * whistle_warp_keys,
};

/// A pitch class in the lowest key, and what it counts for.
typedef struct {
    long pitch_class;
    float weight;
} whistle_warp_pitch;

/// What one row of a hum earns: the gain of `held`, the rise of `arriving` and the fall of `leaving`.
typedef struct {
    whistle_warp_pitch held, arriving, leaving;
    /// What the presence of the song's tune counts for, and its rise.
    float presence, swell;
} whistle_warp_row;

/// For passing over a step of the song, for giving one to two rows, and for moving to the next key.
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
