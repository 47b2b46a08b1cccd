#include "Network.h"
#include "Vectors.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static _Alignas(2) const unsigned char listener[] = {
#embed "listener.f16"
};

const void *whistle_listener_weights(void) { return listener; }
long whistle_listener_size(void) { return sizeof listener; }

/// Six pitches of half of the channels are summed at a time, which fills the registers of AVX2.
enum { channels = whistle_layer_channels, half = channels / 2, tile = 6 };
typedef float lanes __attribute__((vector_size(4 * half), aligned(4), may_alias));

#define LANES(floats) (*(lanes *)(floats))

#if defined(__x86_64__)
__attribute__((target_clones("avx512f", "fma", "default")))
#endif
static void apply(whistle_layer layer, const float *input, long step_count, const float *rivals, float *output) {
    const long width = layer.pitches * channels, stride = layer.stride * channels;
    const long input_size = (layer.count * layer.stride + 2) * channels, output_size = (layer.count + 2) * channels;
    for (long step = 0; step < step_count; step++) {
        const float *own = input + step * input_size + channels;
        float strongest[channels] = {0};
        for (long cell = 0; rivals && cell < layer.count * channels; cell += half) {
            LANES(strongest + cell % channels) = HIGHER(LANES(strongest + cell % channels), LANES(own + cell));
        }
        for (long first = 0; first < channels; first += half) {
            lanes bias = LANES(layer.weights + layer.steps * width * channels + first);
            for (long channel = 0; rivals && channel <= channels; channel++) {
                bias += (channel < channels ? strongest[channel] : 1) * LANES(rivals + channel * channels + first);
            }
            for (long pitch = 0; pitch < layer.count; pitch += tile) {
                lanes sums[tile] = {bias, bias, bias, bias, bias, bias};
                for (long tap = 0; tap < layer.steps; tap++) {
                    const long offset = (tap - layer.steps / 2) * layer.dilation;
                    if (step + offset < 0 || step + offset >= step_count) continue;
                    const float *cells = own + offset * input_size + pitch * stride - (layer.pitches > 1) * channels;
                    const float *weights = layer.weights + tap * width * channels + first;
                    for (long cell = 0; cell < width; cell++) {
                        const lanes weight = LANES(weights + cell * channels);
#pragma unroll
                        for (int row = 0; row < tile; row++) sums[row] += cells[row * stride + cell] * weight;
                    }
                }
#pragma unroll
                for (int row = 0; row < tile; row++) {
                    const long place = (pitch + row) * channels + first;
                    const lanes sum = layer.is_linear ? sums[row] : HIGHER(sums[row], (lanes){0});
                    LANES(output + step * output_size + channels + place) = rivals ? sum + LANES(own + place) : sum;
                }
            }
        }
    }
}

void whistle_apply_layer(whistle_layer layer, const float *input, long step_count, const float *rivals, float *output) {
    apply(layer, input, step_count, rivals, output);
}
