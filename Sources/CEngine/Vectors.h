#pragma once

#ifdef __x86_64__
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

#define LOWER __builtin_elementwise_min
#define HIGHER __builtin_elementwise_max
#define ABSOLUTE __builtin_elementwise_abs
