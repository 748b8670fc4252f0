//! One labelled position as bytes. `scripts/training/data.py` reads the same layout.

use crate::network::{Features, Prediction};

/// All numbers are little-endian, and points are in reading order:
///
/// - for each point a `u32` with a bit for each plane, and bit 22 set if a move there is legal
/// - the globals, then win, loss, no result, score, its deviation, and lead, all as `f32`
/// - the square root of the policy as `u16`, for each point and then the pass
/// - the ownership of each point as `i8`
pub fn encode(features: &Features, label: &Prediction) -> Vec<u8> {
    let points = || features.size.points();
    let mut bytes = Vec::new();
    for point in points() {
        let planes = features.planes.iter().chain([&features.legal]).rev();
        bytes
            .extend(planes.fold(0, |bits, plane| bits << 1 | u32::from(plane.contains(point))).to_le_bytes());
    }
    let values = [label.win, label.loss, label.no_result, label.score, label.score_stdev(), label.lead];
    bytes.extend(features.globals.iter().chain(&values).flat_map(|value| value.to_le_bytes()));
    let policy = points().map(|point| if label.legal.contains(point) { label.policy[point] } else { 0.0 });
    bytes
        .extend(policy.chain([label.pass]).flat_map(|p| ((p.sqrt() * 65535.0).round() as u16).to_le_bytes()));
    bytes.extend(points().map(|point| (label.ownership[point] * 127.0).round() as i8 as u8));
    bytes
}

/// Records with hints start with the channels of the teacher's policy and value heads, as `u32`.
pub fn encode_header(head_widths: [usize; 2]) -> Vec<u8> {
    head_widths.into_iter().flat_map(|width| (width as u32).to_le_bytes()).collect()
}

/// What follows each record that has hints:
///
/// - the student's surprise, and the step of each channel, as `f32`
/// - for each point the activation of each channel, in steps, as `u8`
pub fn encode_hints(surprise: f32, activations: &[Vec<f32>]) -> Vec<u8> {
    let mut steps = vec![1e-9f32; activations[0].len()];
    for channels in activations {
        for (step, value) in steps.iter_mut().zip(channels) {
            *step = step.max(value / 255.0);
        }
    }
    let floats = [&surprise].into_iter().chain(&steps).flat_map(|value| value.to_le_bytes());
    let rounded = activations.iter().flat_map(|channels| channels.iter().zip(&steps));
    floats.chain(rounded.map(|(value, step)| (value / step).round() as u8)).collect()
}
