#pragma once
#include <stdbool.h>

enum { whistle_layer_channels = 32 };

/// A convolution over steps and pitches.
typedef struct {
    /// As (step, pitch, input, output), and then a bias for each output.
    const float *weights;
    /// The size of the kernel, its stride in pitch, and how far apart its steps are.
    long steps, pitches, stride, dilation;
    /// The pitches of a step of the output: a multiple of 6, and at most 144.
    long count;
    /// Whether negative sums are kept.
    bool is_linear;
} whistle_layer;

/// Applies a layer with the widest vectors that the processor has.
///
/// Cells are laid out as (step, pitch, channel), with a pitch of zeros on each side of a step. With `rivals`, the weights
/// of a layer for each channel's greatest value in the step, the result is added to the input.
void whistle_apply_layer(whistle_layer layer, const float *input, long step_count, const float *rivals, float *output);

/// The bytes of listener.f16, which Tools/Listener/train.py writes.
const void *whistle_listener_weights(void);
long whistle_listener_size(void);
