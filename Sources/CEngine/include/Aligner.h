// The inner loop of `Aligner`. It is in C because Swift cannot choose wider vectors while the program runs.
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum {
    /// Stands for an impossible path, and leaves room to add one row's costs.
    whistle_align_ceiling = 30000,
};

/// A cell of the table: a value in each of eight keys.
typedef int16_t whistle_align_keys __attribute__((ext_vector_type(8)));

/// One moment of a line.
typedef struct {
    int16_t pitch;
    /// The same before any change to the width of intervals.
    int16_t written_pitch;
    /// How many times an attack here is charged: not at all at the start of a note.
    int16_t attack_charge;
    int16_t start_cost;
} whistle_align_column;

/// One moment of a segment.
typedef struct {
    int16_t pitch, weight;
    /// What it costs for this row to fall inside a note of the line, away from the note's start.
    int16_t onset_cost;
    /// What it costs to hold still or skip ahead here.
    int16_t warp_cost;
    /// Whether the key may drift before this row.
    bool may_drift;
} whistle_align_row;

/// The columns that a row may take. The table has two cells to spare before them, and one after.
typedef struct {
    long first, end;
    /// The cell that column 0 would have.
    long origin;
    /// The cost of the path that reaches the cell before the first.
    int16_t entry;
} whistle_align_band;

typedef struct {
    /// The least and the most error that a pitch counts for.
    int16_t least, most;
    /// A pitch that is out by `octave` counts as out by `jump`.
    int16_t octave, jump;
} whistle_align_errors;

/// Fills `totals` with the cost of the best path to each cell of each band. `drift` is that of moving to the next key.
///
/// Columns are worked two at a time, so there must be one more of them than any band takes.
void whistle_align(
    const whistle_align_row *rows, const whistle_align_band *bands, long row_count, const whistle_align_column *columns,
    whistle_align_keys keys, whistle_align_errors errors, int16_t drift, whistle_align_keys *totals);
