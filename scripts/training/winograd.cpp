// A ReLU and a 3x3 convolution, with their gradients, by Winograd's method with sixteen-bit products.
//
// Tensors are f32, as [board][row][column][channel], and channels come in sixteens.

#include <vector>

#include "transforms.h"

namespace {

// So many tiles share each pass over the weights, and one scale.
constexpr int TILES_AT_ONCE = 48;
// Vectors of channels are scaled to at most these lengths, so no sum over channels overflows 32 bits.
constexpr float WEIGHT_LENGTH = 32'000, INPUT_LENGTH = 65'000, GRADIENT_LENGTH = 32'000;
// For the weights' gradient the sums run over tiles. This keeps real ones ten times short of overflow.
constexpr float RECALLED_INPUT_LENGTH = 16'000;

// Fetches memory that is needed next, a little at a time, while products keep the core busy.
struct Lookahead {
    const Lanes *next, *end;

    INLINE void fetch() {
        if (next < end) {
            __builtin_prefetch(next++, 0, 2);
        }
    }
};

// The product of two matrices of pairs. The rows of `b` have `width` groups.
struct Product {
    const Pair *a;
    Index a_down, a_across;
    const Ints *b;
    Index depth, width;
    Lookahead &ahead;

    template <int ROWS, int GROUPS, class Store> INLINE void block(Index row, Index group, Store store) const {
        Ints sums[ROWS][GROUPS] = {};
        const Pair *left = a + row * a_down;
        const Ints *right = b + group;
        Lookahead coming = ahead;
#pragma GCC unroll 2
        for (Index k = 0; k < depth; k++, left += a_across, right += width) {
            if (k % 2 == 0) {
                coming.fetch();
            }
            for (int r = 0; r < ROWS; r++) {
                for (int g = 0; g < GROUPS; g++) {
                    sums[r][g] = dot(sums[r][g], right[g], left[r * a_down]);
                }
            }
        }
        ahead = coming;
        for (int r = 0; r < ROWS; r++) {
            for (int g = 0; g < GROUPS; g++) {
                store((row + r) * width + group + g, group + g, __builtin_convertvector(sums[r][g], Lanes));
            }
        }
    }

    template <int ROWS, class Store> INLINE Index rows(Index row, Index count, Store store) const {
        for (; row + ROWS <= count; row += ROWS) {
            Index group = 0;
            for (; group + 2 <= width; group += 2) {
                block<ROWS, 2>(row, group, store);
            }
            if (group < width) {
                block<ROWS, 1>(row, group, store);
            }
        }
        return row;
    }

    template <class Store> void compute(Index count, Store store) const {
        rows<1>(rows<4>(rows<(LANES == 16 ? 8 : 6)>(0, count, store), count, store), count, store);
    }
};

// One matrix for each of the 49 products, with a row for each tile or input channel.
template <class Group> class Matrices {
    std::vector<Lanes> data;
    Index width = 0, stride = 0;

  public:
    void reshape(Index rows, Index groups) {
        // The gap keeps the matrices out of each other's cache sets.
        width = groups, stride = rows * groups + 320 / sizeof(Group);
        data.resize(std::max(PRODUCTS * stride * sizeof(Group) / sizeof(Lanes) + 1, data.size()));
    }
    void clear() { std::fill_n(matrix(0), PRODUCTS * stride, Group{}); }
    Group *matrix(int product) { return reinterpret_cast<Group *>(data.data()) + product * stride; }

    auto at(Index row, Index group) {
        return [first = matrix(0) + row * width + group, step = stride](int r, int c) -> Group & {
            return first[(r * IN + c) * step];
        };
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
    // The boards of a tensor that are taken together with `first`.
    [[nodiscard]] Lookahead part(const Lanes *tensor, Index groups, Index first) const {
        const Index board = lines * lines * groups;
        return {tensor + first * board, tensor + std::min(first + boards_at_once(), boards) * board};
    }
};

// The length of the longest vector of channels, with those below `least` raised to it.
float longest(const Lanes *tensor, Index points, Index groups, float least) {
    float square = 1e-30F;
    for (Index point = 0; point < points; point++) {
        Lanes squares = {};
        for (Index group = 0; group < groups; group++) {
            const Lanes x = tensor[point * groups + group] > least ? tensor[point * groups + group] : least + Lanes{};
            squares += x * x;
        }
        square = std::max(square, sum_of(squares));
    }
    return std::sqrt(square);
}

constexpr float gain(const Gains &gains, int product) { return gains[product / IN] * gains[product % IN]; }

// Transformed boards in sixteen bits. Each product is divided by its gain.
struct Tiles {
    Matrices<Shorts> matrices;
    Field field;
    std::array<float, PRODUCTS> steps = {};
    std::vector<Ints> paired;
    Index rows = 0, groups = 0;

    void prepare(const Layer &layer, Index channels) {
        groups = channels / LANES;
        matrices.reshape(layer.boards_at_once() * layer.tiles(), groups);
        paired.resize((layer.boards_at_once() * layer.tiles() + 1) / 2 * groups);
        field.reshape(layer.lines, groups);
    }

    // Inputs pass the ReLU and are spread. The outputs' gradients are evaluated.
    template <bool IS_INPUT>
    void read(const Layer &layer, const Lanes *tensor, Index first, Index count, float length) {
        constexpr float least = IS_INPUT ? 0.0F : -1e30F;
        const Index area = layer.lines * layer.lines;
        const float step = longest(tensor + first * area * groups, count * area, groups, least) / length;
        std::array<float, PRODUCTS> factors = {};
        for (int p = 0; p < PRODUCTS; p++) {
            steps[p] = step * gain(IS_INPUT ? SPREAD_GAINS : EVALUATE_GAINS, p), factors[p] = 1 / steps[p];
        }
        rows = count * layer.tiles();
        for (Index board = 0; board < count; board++) {
            field.each_point(first + board,
                             [=](Lanes &point, Index i) { point = tensor[i] > least ? tensor[i] : least + Lanes{}; });
            field.each_tile(IS_INPUT ? 0 : 1, [&](Index tile, Index group, auto at) {
                const auto store = [&factors, to = matrices.at(board * layer.tiles() + tile, group)](
                                       int r, int c, Lanes x) { to(r, c) = quantize(x * factors[r * IN + c]); };
                if constexpr (IS_INPUT) {
                    transform_tile<IN, IN, spread>(at, store);
                } else {
                    transform_tile<OUT, IN, evaluate<OUT>>(at, store);
                }
            });
        }
    }

    // One product's matrix with each two tiles interleaved, for sums that run over the tiles.
    const Ints *by_tiles(int product) {
        const Shorts *matrix = matrices.matrix(product);
        Ints *pairs = paired.data();
        for (Index row = 0; row < rows; row += 2) {
            for (Index group = 0; group < groups; group++) {
                const Shorts second = row + 1 < rows ? matrix[(row + 1) * groups + group] : Shorts{};
                pairs[row / 2 * groups + group] = interleave(matrix[row * groups + group], second);
            }
        }
        return pairs;
    }
};

// Transformed weights in sixteen bits, with each two rows interleaved and a step for each column.
struct Weights {
    Matrices<Lanes> exact, steps;
    Matrices<Ints> pairs;
    Index rows = 0, groups = 0;

    // The taps are [3][3][rows][groups].
    void read(const Lanes *taps, Index new_rows, Index new_groups) {
        rows = new_rows, groups = new_groups;
        exact.reshape(rows, 1), pairs.reshape(rows / 2, groups), steps.reshape(1, groups);
        for (Index group = 0; group < groups; group++) {
            for (Index row = 0; row < rows; row++) {
                transform_tile<3, IN, evaluate<3>>(
                    [&](int r, int c) { return taps[((r * 3 + c) * rows + row) * groups + group]; },
                    [to = exact.at(row, 0)](int r, int c, Lanes x) {
                        to(r, c) = x * (1 / (lagrange(r) * lagrange(c)));
                    });
            }
            for (int p = 0; p < PRODUCTS; p++) {
                round(exact.matrix(p), pairs.matrix(p) + group, steps.matrix(p)[group]);
            }
        }
    }

    void round(const Lanes *column, Ints *target, Lanes &step) const {
        step = 1e-24F + Lanes{};
        for (Index row = 0; row < rows; row++) {
            step += column[row] * column[row];
        }
        for (int lane = 0; lane < LANES; lane++) {
            step[lane] = std::sqrt(step[lane]) / WEIGHT_LENGTH;
        }
        for (Index row = 0; row < rows; row += 2) {
            target[row / 2 * groups] = interleave(quantize(column[row] / step), quantize(column[row + 1] / step));
        }
    }

    void multiply(Tiles &tiles, int p, Lanes *results, Lookahead &ahead) {
        const auto *left = reinterpret_cast<const Pair *>(tiles.matrices.matrix(p));
        Product{left, rows / 2, 1, pairs.matrix(p), rows / 2, groups, ahead}.compute(
            tiles.rows, [results, scales = steps.matrix(p), step = tiles.steps[p]](Index i, Index group, Lanes sum) {
                results[i] = sum * (scales[group] * step);
            });
    }
};

struct Workspace {
    Weights weights;
    Tiles inputs, gradients;
    Matrices<Lanes> products, weight_gradient;
    Field result;
};

thread_local Workspace workspace;

} // namespace

// y = convolve(relu(x), taps) + bias + residual, with taps as [3][3][input][output]. The residual may be null.
extern "C" void forward(const Layer *layer, const Lanes *x, const Lanes *taps, const Lanes *bias, const Lanes *residual,
                        Lanes *y) {
    Workspace &work = workspace;
    const Index tiles = layer->tiles(), groups = layer->outputs / LANES;
    work.inputs.prepare(*layer, layer->inputs);
    work.products.reshape(layer->boards_at_once() * tiles, groups);
    work.result.reshape(layer->lines, groups);
    work.weights.read(taps, layer->inputs, groups);
    for (Index first = 0; first < layer->boards; first += layer->boards_at_once()) {
        const Index count = std::min(layer->boards_at_once(), layer->boards - first);
        work.inputs.read<true>(*layer, x, first, count, INPUT_LENGTH);
        std::array ahead = {layer->part(y, groups, first), layer->part(x, layer->inputs / LANES, first + count)};
        for (int p = 0; p < PRODUCTS; p++) {
            work.weights.multiply(work.inputs, p, work.products.matrix(p), ahead[p % 2]);
        }
        for (Index board = 0; board < count; board++) {
            work.result.each_tile(1, [&](Index tile, Index group, auto at) {
                transform_tile<IN, OUT, evaluate_transposed<OUT>>(
                    work.products.at(board * tiles + tile, group),
                    [at, shift = bias[group]](int r, int c, Lanes sum) { at(r, c) = sum + shift; });
            });
            work.result.each_point(first + board, [=](const Lanes &point, Index i) {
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
    work.inputs.prepare(*layer, layer->inputs);
    work.gradients.prepare(*layer, layer->outputs);
    work.products.reshape(layer->boards_at_once() * tiles, in_groups);
    work.result.reshape(layer->lines, in_groups);
    work.weights.read(taps, layer->outputs, in_groups);
    work.weight_gradient.reshape(layer->inputs, groups);
    work.weight_gradient.clear();
    std::fill_n(d_bias, groups, Lanes{});
    for (Index first = 0; first < layer->boards; first += layer->boards_at_once()) {
        const Index count = std::min(layer->boards_at_once(), layer->boards - first);
        work.inputs.read<true>(*layer, x, first, count, RECALLED_INPUT_LENGTH);
        work.gradients.read<false>(*layer, dy, first, count, GRADIENT_LENGTH);
        std::array ahead = {layer->part(x, in_groups, first + count), layer->part(dy, groups, first + count)};
        for (int p = 0; p < PRODUCTS; p++) {
            const auto *inputs = reinterpret_cast<const Pair *>(work.inputs.by_tiles(p));
            Product{inputs, 1, layer->inputs, work.gradients.by_tiles(p), (count * tiles + 1) / 2, groups, ahead[0]}
                .compute(layer->inputs,
                         [sums = work.weight_gradient.matrix(p), step = work.inputs.steps[p] * work.gradients.steps[p]](
                             Index i, Index, Lanes sum) { sums[i] += sum * step; });
            if (dx != nullptr) {
                work.weights.multiply(work.gradients, p, work.products.matrix(p), ahead[1]);
            }
        }
        // A polynomial's value at one is the sum of its coefficients.
        constexpr int AT_ONE = 2 * IN + 2;
        for (Index i = 0; i < count * tiles * groups; i++) {
            const Ints sum = widen(work.gradients.matrices.matrix(AT_ONE)[i]) << 16 >> 16;
            d_bias[i % groups] += __builtin_convertvector(sum, Lanes) * work.gradients.steps[AT_ONE];
        }
        for (Index board = 0; board < count && dx != nullptr; board++) {
            work.result.each_tile(0, [&](Index tile, Index group, auto at) {
                transform_tile<IN, IN, spread_transposed>(work.products.at(board * tiles + tile, group),
                                                          [at](int r, int c, Lanes part) { at(r, c) += part; });
            });
            work.result.each_point(first + board,
                                   [=](const Lanes &point, Index i) { dx[i] = x[i] > 0 ? point : Lanes{}; });
            work.result.clear();
        }
    }
    for (Index i = 0; i < layer->inputs * groups; i++) {
        transform_tile<IN, 3, evaluate_transposed<3>>(
            [sum = work.weight_gradient.at(0, i)](int r, int c) {
                return sum(r, c) * (1 / (lagrange(r) * lagrange(c)));
            },
            [=](int r, int c, Lanes sum) { d_taps[(r * 3 + c) * layer->inputs * groups + i] = sum; });
    }
}
