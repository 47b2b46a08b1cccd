#pragma once

#ifdef __x86_64__
#define WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#define WIDEST_VECTORS __attribute__((target_clones("avx512bw", "avx2", "sse4.1", "default")))
#else
#define WIDE_VECTORS
#define WIDEST_VECTORS
#endif

#define LOWER __builtin_elementwise_min
#define HIGHER __builtin_elementwise_max
#define ABSOLUTE __builtin_elementwise_abs
