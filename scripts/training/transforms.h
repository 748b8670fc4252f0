// Winograd's transforms. Lines of seven inputs and of three weights are evaluated at +-1/2, +-1, +-2
// and infinity. That gives 5x5 outputs for 49 products in place of 225, and covers 9, 13 and 19 lines
// with little waste.
#pragma once

#include <array>

#include "lanes.h"

template <int N> using Line = std::array<Lanes, N>;

constexpr int OUT = 5, IN = 7, PRODUCTS = IN * IN;

constexpr std::array<float, 3> NODE = {0.5F, 1.0F, 2.0F};
// For each node, the sum and the product of the other two squares.
constexpr std::array<float, 3> SUM = {5.0F, 4.25F, 1.25F}, PRODUCT = {4.0F, 1.0F, 0.25F};
constexpr float ALL_SQUARES = 5.25F;

constexpr float power(float x, int n) { return n == 0 ? 1.0F : x * power(x, n - 1); }

INLINE Line<IN> spread(const Line<IN> &d) {
    Line<IN> v;
    for (int n = 0; n < 3; n++) {
        const Lanes even = PRODUCT[n] * d[0] - SUM[n] * d[2] + d[4], odd = PRODUCT[n] * d[1] - SUM[n] * d[3] + d[5];
        v[2 * n] = odd + NODE[n] * even;
        v[2 * n + 1] = odd - NODE[n] * even;
    }
    v[6] = d[6] - d[0] + ALL_SQUARES * (d[2] - d[4]);
    return v;
}

INLINE Line<IN> spread_transposed(const Line<IN> &v) {
    Line<IN> d = {-v[6], Lanes{}, ALL_SQUARES * v[6], Lanes{}, -ALL_SQUARES * v[6], Lanes{}, v[6]};
    for (int n = 0; n < 3; n++) {
        const Lanes even = v[2 * n] - v[2 * n + 1], odd = v[2 * n] + v[2 * n + 1];
        d[0] += NODE[n] * PRODUCT[n] * even, d[2] -= NODE[n] * SUM[n] * even, d[4] += NODE[n] * even;
        d[1] += PRODUCT[n] * odd, d[3] -= SUM[n] * odd, d[5] += odd;
    }
    return d;
}

// Evaluates a polynomial at the nodes. Weights go through it, and so do the outputs' gradients.
template <int N> INLINE Line<IN> evaluate(const Line<N> &y) {
    Line<IN> m;
    for (int n = 0; n < 3; n++) {
        std::array<Lanes, 2> parts = {};
        for (int i = 0; i < N; i++) {
            parts[i % 2] += power(NODE[n], i) * y[i];
        }
        m[2 * n] = parts[0] + parts[1];
        m[2 * n + 1] = parts[0] - parts[1];
    }
    m[6] = y[N - 1];
    return m;
}

template <int N> INLINE Line<N> evaluate_transposed(const Line<IN> &m) {
    Line<N> y = {};
    y[N - 1] = m[6];
    for (int n = 0; n < 3; n++) {
        const std::array<Lanes, 2> parts = {m[2 * n] + m[2 * n + 1], m[2 * n] - m[2 * n + 1]};
        for (int i = 0; i < N; i++) {
            y[i] += power(NODE[n], i) * parts[i % 2];
        }
    }
    return y;
}

// What interpolation divides a product by. The weights carry it.
constexpr float lagrange(int index) {
    if (index == 6) {
        return 1.0F;
    }
    const int n = index / 2;
    return (index % 2 == 0 ? 2.0F : -2.0F) * NODE[n] * (power(NODE[n], 4) - SUM[n] * power(NODE[n], 2) + PRODUCT[n]);
}

// By how much `spread` and `evaluate<OUT>` can at most enlarge their inputs, for each result.
using Gains = std::array<float, IN>;
constexpr Gains SPREAD_GAINS = {15.0F, 15.0F, 12.5F, 12.5F, 7.5F, 7.5F, 12.5F};
constexpr Gains EVALUATE_GAINS = {1.9375F, 1.9375F, 5.0F, 5.0F, 31.0F, 31.0F, 1.0F};

// Applies a transform along the rows of a tile, and then along its columns.
template <int FROM, int TO, Line<TO> (*TRANSFORM)(const Line<FROM> &), class Load, class Store>
INLINE void transform_tile(Load load, Store store) {
    std::array<Line<TO>, FROM> rows;
    for (int row = 0; row < FROM; row++) {
        Line<FROM> line;
        for (int column = 0; column < FROM; column++) {
            line[column] = load(row, column);
        }
        rows[row] = TRANSFORM(line);
    }
    for (int column = 0; column < TO; column++) {
        Line<FROM> line;
        for (int row = 0; row < FROM; row++) {
            line[row] = rows[row][column];
        }
        const Line<TO> result = TRANSFORM(line);
        for (int row = 0; row < TO; row++) {
            store(row, column, result[row]);
        }
    }
}
