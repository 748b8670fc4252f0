//! Activations, stored point by point in groups of sixteen channels.

pub const LANES: usize = 16;

/// Sixteen channels: one cache line, and one AVX-512 register.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

/// Pads channels with zeros to whole groups.
pub fn to_lanes(channels: &[f32]) -> Vec<Lanes> {
    let mut lanes = vec![Lanes::default(); channels.len().div_ceil(LANES)];
    channels_mut(&mut lanes).zip(channels).for_each(|(lane, &value)| *lane = value);
    lanes
}

pub fn channels(lanes: &[Lanes]) -> impl Iterator<Item = f32> {
    lanes.iter().flat_map(|group| group.0)
}

pub fn channels_mut(lanes: &mut [Lanes]) -> impl Iterator<Item = &mut f32> {
    lanes.iter_mut().flat_map(|group| &mut group.0)
}

/// Kernels write two groups at a time, so a point's channels are padded to an even number of them.
pub fn groups_per_point(channels: usize) -> usize {
    channels.next_multiple_of(2 * LANES) / LANES
}

#[derive(Default)]
pub struct Tensor {
    pub data: Vec<Lanes>,
    /// Groups per point.
    pub groups: usize,
}

impl Tensor {
    /// Keeps the allocation, and leaves the contents undefined.
    pub fn reshape(&mut self, points: usize, channels: usize) {
        self.groups = groups_per_point(channels);
        grow(&mut self.data, points * self.groups);
    }

    pub fn point(&self, index: usize) -> &[Lanes] {
        &self.data[index * self.groups..][..self.groups]
    }

    pub fn point_mut(&mut self, index: usize) -> &mut [Lanes] {
        &mut self.data[index * self.groups..][..self.groups]
    }
}

/// The first `len` items of a buffer that only ever grows.
pub fn grow<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}
