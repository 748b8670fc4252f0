//! Activations, stored in bands of 32 channels. A band is what one thread computes at a time.

use std::ops::Range;
use std::slice::ChunksExactMut;

use bytemuck::{Pod, Zeroable};

use crate::go::Size;

pub const LANES: usize = 16;
pub const BAND: usize = 2 * LANES;

/// A group of sixteen channels: one cache line, and one AVX-512 register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

pub type Band = [Lanes; 2];

/// Pads channels with zeros to whole groups.
pub fn to_lanes(channels: &[f32]) -> Vec<Lanes> {
    let mut lanes = vec![Lanes::default(); channels.len().div_ceil(LANES)];
    fill(&mut lanes, channels);
    lanes
}

/// Sets the first channels to these values, and the rest to zero.
pub fn fill(lanes: &mut [Lanes], values: &[f32]) {
    lanes.fill(Lanes::default());
    for (to, from) in lanes.iter_mut().zip(values.chunks(LANES)) {
        to.0[..from.len()].copy_from_slice(from);
    }
}

pub fn channels(lanes: &[Lanes]) -> impl Iterator<Item = f32> {
    lanes.iter().flat_map(|group| group.0)
}

/// The boards that are evaluated together. Their points are numbered in one run.
#[derive(Clone, Copy)]
pub struct Boards {
    pub size: Size,
    pub count: usize,
}

impl Boards {
    pub fn area(self) -> usize {
        self.size.area()
    }

    /// The column and the row of a board's point with this number.
    pub fn place(self, index: usize) -> [usize; 2] {
        [index % self.size.width(), index / self.size.width()]
    }

    pub fn points(self) -> usize {
        self.count * self.area()
    }

    pub fn points_of(self, board: usize) -> Range<usize> {
        board * self.area()..(board + 1) * self.area()
    }
}

#[derive(Default)]
pub struct Tensor {
    /// Indexed by band, then point.
    data: Vec<Band>,
    points: usize,
    bands: usize,
}

/// Some bands of a tensor, at some of its points.
pub struct Patch<'a> {
    pub points: Range<usize>,
    /// Each with its index.
    pub bands: Vec<(usize, &'a mut [Band])>,
}

impl Tensor {
    /// Keeps the allocation, and leaves the contents undefined.
    pub fn reshape(&mut self, points: usize, channels: usize) {
        self.points = points;
        self.bands = channels.div_ceil(BAND);
        grow(&mut self.data, points * self.bands);
    }

    pub fn bands(&self) -> usize {
        self.bands
    }

    pub fn band(&self, index: usize) -> &[Band] {
        &self.data[index * self.points..][..self.points]
    }

    /// Parts of `bands` bands each.
    pub fn parts_mut(&mut self, bands: usize) -> ChunksExactMut<'_, Band> {
        self.data[..self.bands * self.points].chunks_exact_mut(bands * self.points)
    }

    /// Cuts the points where each run `ends`, and the bands of each run into so many `layers`.
    pub fn patches(&mut self, ends: &[usize], layers: usize) -> Vec<Patch<'_>> {
        let run = |index: usize| index.checked_sub(1).map_or(0, |before| ends[before])..ends[index];
        let blank = |index: usize| Patch { points: run(index / layers), bands: Vec::new() };
        let (mut patches, bands): (Vec<Patch>, _) =
            ((0..ends.len() * layers).map(blank).collect(), self.bands);
        for (band, mut rest) in self.parts_mut(1).enumerate() {
            for patch in patches[band * layers / bands..].iter_mut().step_by(layers) {
                patch.bands.extend(rest.split_off_mut(..patch.points.len()).map(|points| (band, points)));
            }
        }
        patches
    }

    pub fn group(&self, group: usize, points: Range<usize>) -> impl Iterator<Item = &Lanes> {
        self.band(group / 2)[points].iter().map(move |band| &band[group % 2])
    }

    pub fn group_mut(&mut self, group: usize, points: Range<usize>) -> impl Iterator<Item = &mut Lanes> {
        self.data[group / 2 * self.points..][points].iter_mut().map(move |band| &mut band[group % 2])
    }

    pub fn at(&self, point: usize, channel: usize) -> f32 {
        self.band(channel / BAND)[point][channel % BAND / LANES].0[channel % LANES]
    }

    pub fn at_mut(&mut self, point: usize, channel: usize) -> &mut f32 {
        &mut self.data[channel / BAND * self.points + point][channel % BAND / LANES].0[channel % LANES]
    }
}

/// The first `len` items of a buffer that only ever grows.
pub fn grow<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}
