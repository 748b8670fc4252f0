// A ReLU and a 3x3 convolution in f32, with their gradients, by Winograd's method.
//
// Lines of seven inputs and of three weights are evaluated at +-1/2, +-1, +-2 and infinity. That
// gives 5x5 outputs for 49 products in place of 225, and covers 9, 13 and 19 lines with little
// waste. Tensors are [board][row][column][channel], and channels come in sixteens.

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace {

#if defined(__AVX512F__)
constexpr int LANES = 16;
#elif defined(__AVX__)
constexpr int LANES = 8;
#else
constexpr int LANES = 4;
#endif

using Index = std::ptrdiff_t;
using Lanes = float __attribute__((vector_size(4 * LANES)));
template <int N> using Line = std::array<Lanes, N>;

constexpr int OUT = 5, IN = 7, PRODUCTS = IN * IN;
// So many tiles share each pass over the weights.
constexpr int TILES_AT_ONCE = 48;

constexpr std::array<float, 3> NODE = {0.5F, 1.0F, 2.0F};
// For each node, the sum and the product of the other two squares.
constexpr std::array<float, 3> SUM = {5.0F, 4.25F, 1.25F}, PRODUCT = {4.0F, 1.0F, 0.25F};
constexpr float ALL_SQUARES = 5.25F;

#define INLINE [[gnu::always_inline]] inline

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

// c = a b, or c += a b. The rows of b and c have `width` groups.
struct Product {
    const float *a;
    Index a_down, a_across;
    const Lanes *b;
    Lanes *c;
    Index depth, width;

    template <int ROWS, int GROUPS, bool ADDS> INLINE void block(Index row, Index group) const {
        std::array<Line<GROUPS>, ROWS> sums = {};
        const float *left = a + row * a_down;
        const Lanes *right = b + group;
#pragma GCC unroll 4
        for (Index k = 0; k < depth; k++, left += a_across, right += width) {
            for (int r = 0; r < ROWS; r++) {
                for (int g = 0; g < GROUPS; g++) {
                    sums[r][g] += left[r * a_down] * right[g];
                }
            }
        }
        for (int r = 0; r < ROWS; r++) {
            for (int g = 0; g < GROUPS; g++) {
                Lanes &target = c[(row + r) * width + group + g];
                target = ADDS ? target + sums[r][g] : sums[r][g];
            }
        }
    }

    template <int ROWS, bool ADDS> INLINE Index rows(Index row, Index count) const {
        for (; row + ROWS <= count; row += ROWS) {
            Index group = 0;
            for (; group + 2 <= width; group += 2) {
                block<ROWS, 2, ADDS>(row, group);
            }
            if (group < width) {
                block<ROWS, 1, ADDS>(row, group);
            }
        }
        return row;
    }

    template <bool ADDS> void compute(Index count) const {
        rows<1, ADDS>(rows<4, ADDS>(rows<6, ADDS>(0, count), count), count);
    }
};

// One matrix for each of the 49 products, with a row for each tile or input channel.
class Matrices {
    std::vector<Lanes> data;
    Index width = 0, stride = 0;

  public:
    void reshape(Index rows, Index groups) {
        // The gap keeps the matrices out of each other's cache sets.
        width = groups, stride = rows * groups + 80 / LANES;
        data.resize(std::max<Index>(PRODUCTS * stride, static_cast<Index>(data.size())));
    }
    void clear() { std::fill_n(data.begin(), PRODUCTS * stride, Lanes{}); }
    Lanes *matrix(int product) { return &data[product * stride]; }
    const float *floats(int product) { return reinterpret_cast<const float *>(matrix(product)); }

    auto reader(Index row, Index group) {
        return [at = &data[row * width + group], step = stride](int r, int c) { return at[(r * IN + c) * step]; };
    }
    auto writer(Index row, Index group) {
        return [at = &data[row * width + group], step = stride](int r, int c, Lanes x) { at[(r * IN + c) * step] = x; };
    }
};

// One board, one point in from the top left of a field of zeros that whole tiles cover.
class Field {
    std::vector<Lanes> data;
    Index lines = 0, across = 0, side = 0, groups = 0;

  public:
    void reshape(Index new_lines, Index new_groups) {
        lines = new_lines, across = (lines + OUT - 1) / OUT, side = across * OUT + 2, groups = new_groups;
        data.assign(side * side * groups, Lanes{});
    }
    void clear() { std::fill(data.begin(), data.end(), Lanes{}); }

    // Visits each group of the board, with its index in a tensor.
    template <class Visit> INLINE void each_point(Index board, Visit visit) {
        const Index length = lines * groups;
        for (Index row = 0; row < lines; row++) {
            Lanes *line = &data[((row + 1) * side + 1) * groups];
            for (Index i = 0; i < length; i++) {
                visit(line[i], (board * lines + row) * length + i);
            }
        }
    }

    // Visits each group of each tile, with the way to its points. Outputs have a margin of one.
    template <class Visit> INLINE void each_tile(Index margin, Visit visit) {
        const Index right = groups, down = side * groups;
        for (Index tile = 0; tile < across * across; tile++) {
            Lanes *corner = &data[(tile / across * OUT + margin) * down + (tile % across * OUT + margin) * right];
            for (Index group = 0; group < groups; group++) {
                visit(tile, group, [=](int r, int c) -> Lanes & { return corner[r * down + c * right + group]; });
            }
        }
    }
};

struct Layer {
    Index boards, lines, inputs, outputs;

    [[nodiscard]] Index tiles() const { return ((lines + OUT - 1) / OUT) * ((lines + OUT - 1) / OUT); }
    [[nodiscard]] Index boards_at_once() const { return std::max<Index>(1, TILES_AT_ONCE / tiles()); }
};

struct Workspace {
    Matrices weights, weight_gradient, inputs, outputs;
    Field input_field, output_field, gradient_field;

    void prepare(const Layer &layer) {
        inputs.reshape(layer.boards_at_once() * layer.tiles(), layer.inputs / LANES);
        outputs.reshape(layer.boards_at_once() * layer.tiles(), layer.outputs / LANES);
        input_field.reshape(layer.lines, layer.inputs / LANES);
        output_field.reshape(layer.lines, layer.outputs / LANES);
    }

    // The taps are [3][3][rows][groups].
    void spread_weights(const Lanes *taps, Index rows, Index groups) {
        weights.reshape(rows, groups);
        for (Index i = 0; i < rows * groups; i++) {
            transform_tile<3, IN, evaluate<3>>([=](int r, int c) { return taps[(r * 3 + c) * rows * groups + i]; },
                                               [store = weights.writer(0, i)](int r, int c, Lanes x) {
                                                   store(r, c, x * (1.0F / (lagrange(r) * lagrange(c))));
                                               });
        }
    }

    void spread_board(const Lanes *x, Index board, Index first_tile) {
        input_field.each_point(board, [=](Lanes &point, Index i) { point = x[i] > 0 ? x[i] : Lanes{}; });
        input_field.each_tile(0, [&](Index tile, Index group, auto at) {
            transform_tile<IN, IN, spread>(at, inputs.writer(first_tile + tile, group));
        });
    }
};

thread_local Workspace workspace;

} // namespace

// y = convolve(relu(x), taps) + bias + residual, with taps as [3][3][input][output]. The residual may be null.
extern "C" void forward(const Layer *layer, const Lanes *x, const Lanes *taps, const Lanes *bias, const Lanes *residual,
                        Lanes *y) {
    Workspace &work = workspace;
    const Index tiles = layer->tiles(), groups = layer->outputs / LANES;
    work.prepare(*layer);
    work.spread_weights(taps, layer->inputs, groups);
    for (Index first = 0; first < layer->boards; first += layer->boards_at_once()) {
        const Index count = std::min(layer->boards_at_once(), layer->boards - first);
        for (Index board = 0; board < count; board++) {
            work.spread_board(x, first + board, board * tiles);
        }
        for (int p = 0; p < PRODUCTS; p++) {
            Product{work.inputs.floats(p),  layer->inputs, 1,     work.weights.matrix(p),
                    work.outputs.matrix(p), layer->inputs, groups}
                .compute<false>(count * tiles);
        }
        for (Index board = 0; board < count; board++) {
            work.output_field.each_tile(1, [&](Index tile, Index group, auto at) {
                transform_tile<IN, OUT, evaluate_transposed<OUT>>(
                    work.outputs.reader(board * tiles + tile, group),
                    [at, shift = bias[group]](int r, int c, Lanes sum) { at(r, c) = sum + shift; });
            });
            work.output_field.each_point(first + board, [=](const Lanes &point, Index i) {
                y[i] = residual != nullptr ? point + residual[i] : point;
            });
        }
    }
}

// From the gradient of y, gives those of the taps, of the bias and, unless dx is null, of x. The
// taps come in as [3][3][output][input], and their gradient goes out as [3][3][input][output].
extern "C" void backward(const Layer *layer, const Lanes *x, const Lanes *taps, const Lanes *dy, Lanes *d_taps,
                         Lanes *d_bias, Lanes *dx) {
    Workspace &work = workspace;
    const Index tiles = layer->tiles(), in_groups = layer->inputs / LANES, groups = layer->outputs / LANES;
    work.prepare(*layer);
    work.spread_weights(taps, layer->outputs, in_groups);
    work.gradient_field.reshape(layer->lines, in_groups);
    work.weight_gradient.reshape(layer->inputs, groups);
    work.weight_gradient.clear();
    std::fill_n(d_bias, groups, Lanes{});
    for (Index first = 0; first < layer->boards; first += layer->boards_at_once()) {
        const Index count = std::min(layer->boards_at_once(), layer->boards - first);
        for (Index board = 0; board < count; board++) {
            work.spread_board(x, first + board, board * tiles);
            work.output_field.each_point(first + board, [=](Lanes &point, Index i) { point = dy[i]; });
            work.output_field.each_tile(1, [&](Index tile, Index group, auto at) {
                transform_tile<OUT, IN, evaluate<OUT>>(at, work.outputs.writer(board * tiles + tile, group));
                // A polynomial's value at one is the sum of its coefficients.
                d_bias[group] += work.outputs.reader(board * tiles + tile, group)(2, 2);
            });
        }
        for (int p = 0; p < PRODUCTS; p++) {
            Product{work.inputs.floats(p), 1,     layer->inputs, work.outputs.matrix(p), work.weight_gradient.matrix(p),
                    count * tiles,         groups}
                .compute<true>(layer->inputs);
            if (dx != nullptr) {
                Product{work.outputs.floats(p), layer->outputs, 1,        work.weights.matrix(p),
                        work.inputs.matrix(p),  layer->outputs, in_groups}
                    .compute<false>(count * tiles);
            }
        }
        for (Index board = 0; board < count && dx != nullptr; board++) {
            work.gradient_field.each_tile(0, [&](Index tile, Index group, auto at) {
                transform_tile<IN, IN, spread_transposed>(work.inputs.reader(board * tiles + tile, group),
                                                          [at](int r, int c, Lanes part) { at(r, c) += part; });
            });
            work.gradient_field.each_point(first + board,
                                           [=](const Lanes &point, Index i) { dx[i] = x[i] > 0 ? point : Lanes{}; });
            work.gradient_field.clear();
        }
    }
    for (Index i = 0; i < layer->inputs * groups; i++) {
        transform_tile<IN, 3, evaluate_transposed<3>>(
            [load = work.weight_gradient.reader(0, i)](int r, int c) {
                return load(r, c) * (1.0F / (lagrange(r) * lagrange(c)));
            },
            [=](int r, int c, Lanes sum) { d_taps[(r * 3 + c) * layer->inputs * groups + i] = sum; });
    }
}
