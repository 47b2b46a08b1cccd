// The inner loop of `OutlineScan`. It is in C because Swift cannot choose wider vectors while the program runs.
#pragma once
#include <stdint.h>

/// Places that are worked at once.
#define WHISTLE_SCAN_LANES 64

/// One step of a passage. Levels wrap around at the octave, which is 256 of them.
typedef struct {
    uint8_t level;
    /// The most that a wrong pitch costs. A pitch costs one for every eight levels that it is out.
    uint8_t cap;
    /// The most levels by which this step moves a path's key, below 128.
    uint8_t pull;
    /// What it costs to hold still or skip ahead.
    uint8_t warp;
} whistle_scan_row;

/// Warps `rows` along `steps`, and leaves the cost and the key of the best path that ends at each place.
///
/// `costs` comes with the cost of starting at each place. All three buffers have `count` bytes, a multiple of
/// `WHISTLE_SCAN_LANES`. No path ends in the first `WHISTLE_SCAN_LANES` places. `scratch` has room for a number for
/// each vector. Paths that are unlikely to end at or under `cutoff` are given up, unless that is 255.
void whistle_scan_outline(
    const whistle_scan_row *rows, long row_count, uint8_t cutoff, const uint8_t *steps, uint8_t *costs, uint8_t *keys,
    long count, int32_t *scratch);

/// Gives each of `count` coarse steps the level halfway between two neighbouring `steps`.
void whistle_halve_outline(const uint8_t *steps, uint8_t *coarse, long count);
