// Vectors of the widest kind that this processor has, and their sixteen-bit arithmetic.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#ifdef __AVX2__
#include <immintrin.h>
#endif

#define INLINE [[gnu::always_inline]] inline

#if defined(__AVX512BW__)
constexpr int LANES = 16;
#elif defined(__AVX2__)
constexpr int LANES = 8;
#else
constexpr int LANES = 4;
#endif

using Index = std::ptrdiff_t;
using Lanes = float __attribute__((vector_size(4 * LANES)));
using Ints = int32_t __attribute__((vector_size(4 * LANES)));
using Shorts = uint16_t __attribute__((vector_size(2 * LANES)));
using Pair = int32_t;

// Rounds to signed sixteen bits, saturating.
INLINE Shorts quantize(Lanes x) {
#if defined(__AVX512BW__)
    return Shorts(_mm512_cvtsepi32_epi16(_mm512_cvtps_epi32(x)));
#elif defined(__AVX2__)
    const __m256i whole = _mm256_cvtps_epi32(x);
    return Shorts(_mm_packs_epi32(_mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1)));
#else
    Shorts rounded = {};
    for (int lane = 0; lane < LANES; lane++) {
        rounded[lane] = static_cast<uint16_t>(std::lrint(std::clamp(x[lane], -32767.0F, 32767.0F)));
    }
    return rounded;
#endif
}

INLINE Ints widen(Shorts x) {
#if defined(__AVX512BW__)
    return Ints(_mm512_cvtepu16_epi32(__m256i(x)));
#elif defined(__AVX2__)
    return Ints(_mm256_cvtepu16_epi32(__m128i(x)));
#else
    return __builtin_convertvector(x, Ints);
#endif
}

INLINE Ints interleave(Shorts low, Shorts high) { return widen(low) | widen(high) << 16; }

// Adds to each lane the dot product of its two halves with those of `pair`.
INLINE Ints dot(Ints sums, Ints pairs, int32_t pair) {
#if defined(__AVX512BW__) && defined(__AVX512VNNI__)
    return Ints(_mm512_dpwssd_epi32(__m512i(sums), __m512i(pairs), _mm512_set1_epi32(pair)));
#elif defined(__AVX512BW__)
    return sums + Ints(_mm512_madd_epi16(__m512i(pairs), _mm512_set1_epi32(pair)));
#elif defined(__AVX2__)
    return sums + Ints(_mm256_madd_epi16(__m256i(pairs), _mm256_set1_epi32(pair)));
#else
    return sums + (pairs << 16 >> 16) * static_cast<int16_t>(pair) + (pairs >> 16) * (pair >> 16);
#endif
}

INLINE float sum_of(Lanes x) {
    float sum = 0;
    for (int lane = 0; lane < LANES; lane++) {
        sum += x[lane];
    }
    return sum;
}
