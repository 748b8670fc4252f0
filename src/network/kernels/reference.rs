//! Convolution and attention as they are defined, in `f32`. Every other kernel is tested against these.

use super::layers::{Activation, Attention, Conv, Convolution, Merge, Rope};
use crate::network::tensor::{BAND, Boards, LANES, Tensor};

pub fn convolve(Convolution { boards, input, conv, gate, output, merge }: Convolution) {
    for board in 0..boards.count {
        let activated: Vec<Vec<f32>> =
            boards.points_of(board).map(|at| input.activated(at).collect()).collect();
        for (index, point) in boards.points_of(board).enumerate() {
            let mut sums = sums_at(conv, &activated, boards, index);
            if let Some(gate) = gate {
                let gates = sums_at(gate, &activated, boards, index);
                for (sum, gate) in sums.iter_mut().zip(gates) {
                    *sum = Activation::Silu.apply(*sum) * gate;
                }
            }
            sums.resize(output.bands() * BAND, 0.0);
            for (channel, sum) in sums.into_iter().enumerate() {
                let target = output.at_mut(point, channel);
                *target = if merge == Merge::Add { *target + sum } else { sum };
            }
        }
    }
}

fn sums_at(conv: &Conv, activated: &[Vec<f32>], boards: Boards, point: usize) -> Vec<f32> {
    let mut sums = vec![0.0; conv.outputs];
    let [x, y] = boards.place(point);
    for (tap, matrix) in conv.weights.chunks_exact(conv.inputs * conv.outputs).enumerate() {
        let row = (y + tap / conv.side).wrapping_sub(conv.side / 2);
        let column = (x + tap % conv.side).wrapping_sub(conv.side / 2);
        if boards.size.point(column, row).is_some() {
            for (weights, &value) in
                matrix.chunks_exact(conv.outputs).zip(&activated[row * boards.size.width() + column])
            {
                add_scaled(&mut sums, weights, value);
            }
        }
    }
    sums
}

fn add_scaled(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

pub fn attend(boards: Boards, attention: &Attention, input: &Tensor, output: &mut Tensor) {
    let width = attention.value_bands * BAND;
    for (board, head) in
        (0..boards.count).flat_map(|board| (0..attention.heads).map(move |head| (board, head)))
    {
        let ([queries, keys, values], rope) = attention.sources(head);
        let read = |first_band: usize, bands: usize, rope: &[Rope]| -> Vec<Vec<f32>> {
            let vector = |(index, point): (usize, usize)| {
                let mut x: Vec<f32> =
                    (0..bands * BAND).map(|at| input.at(point, first_band * BAND + at)).collect();
                rotate(&mut x, rope, boards.place(index));
                x
            };
            boards.points_of(board).enumerate().map(vector).collect()
        };
        let [queries, keys] = [queries, keys].map(|first| read(first, attention.key_bands, rope));
        let values = read(values, attention.value_bands, &[]);
        for (point, query) in boards.points_of(board).zip(&queries) {
            let score =
                |key: &Vec<f32>| key.iter().zip(query).map(|(k, q)| k * q).sum::<f32>() * attention.scale;
            let scores: Vec<f32> = keys.iter().map(score).collect();
            let top = scores.iter().copied().fold(f32::MIN, f32::max);
            let mut sums = vec![0.0; width];
            let mut total = 0.0;
            for (weight, value) in scores.iter().map(|score| (score - top).exp()).zip(&values) {
                add_scaled(&mut sums, value, weight);
                total += weight;
            }
            for (at, sum) in sums.iter().enumerate() {
                *output.at_mut(point, head * width + at) = sum / total;
            }
        }
    }
}

fn rotate(channels: &mut [f32], rope: &[Rope], place: [usize; 2]) {
    for (band, rope) in channels.chunks_exact_mut(BAND).zip(rope) {
        for ([cos, sin], pair) in (0..2 * LANES).map(|i| (&rope.0[i / LANES][place[i / LANES]], i % LANES)) {
            let x = band[pair];
            let y = band[LANES + pair];
            band[pair] = x * cos.0[pair] - y * sin.0[pair];
            band[LANES + pair] = x * sin.0[pair] + y * cos.0[pair];
        }
    }
}
