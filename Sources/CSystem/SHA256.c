#include "CSystem.h"

#if defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>

bool whistle_has_sha256_instructions(void) {
    unsigned a, b, c, d;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_SHA;
}

// Every processor with the SHA instructions also has SSE 4.1.
__attribute__((target("sha,sse4.1")))
void whistle_sha256_compress(uint32_t *state, const uint32_t *constants, const void *blocks, long count) {
    const __m128i byte_order = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
    // The instructions want the standard's working variables in these two groups.
    __m128i abef = _mm_set_epi32(state[0], state[1], state[4], state[5]);
    __m128i cdgh = _mm_set_epi32(state[2], state[3], state[6], state[7]);
    for (const __m128i *block = blocks; count > 0; count--, block += 4) {
        const __m128i abef_before = abef, cdgh_before = cdgh;
        // The message schedule, four words to a vector.
        __m128i words[16];
#pragma unroll
        for (int i = 0; i < 16; i++) {
            if (i < 4) {
                words[i] = _mm_shuffle_epi8(_mm_loadu_si128(block + i), byte_order);
            } else {
                __m128i far = _mm_sha256msg1_epu32(words[i - 4], words[i - 3]);
                __m128i seven_back = _mm_alignr_epi8(words[i - 1], words[i - 2], 4);
                words[i] = _mm_sha256msg2_epu32(_mm_add_epi32(far, seven_back), words[i - 1]);
            }
            __m128i addends = _mm_add_epi32(words[i], _mm_loadu_si128((const __m128i *)constants + i));
            // Two rounds turn one group into the other, so they swap roles and swap back.
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, addends);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_srli_si128(addends, 8));
        }
        abef = _mm_add_epi32(abef, abef_before);
        cdgh = _mm_add_epi32(cdgh, cdgh_before);
    }
    _mm_storeu_si128((__m128i *)state, _mm_shuffle_epi32(_mm_unpackhi_epi64(abef, cdgh), 0xB1));
    _mm_storeu_si128((__m128i *)state + 1, _mm_shuffle_epi32(_mm_unpacklo_epi64(abef, cdgh), 0xB1));
}

#else

bool whistle_has_sha256_instructions(void) { return false; }

void whistle_sha256_compress(uint32_t *state, const uint32_t *constants, const void *blocks, long count) {}

#endif
