//! The networks that label positions.

use std::io::{self, Write};

use rand::{Rng, RngExt};

use super::record;
use crate::network::{Backend, FeatureReader, InferenceContext, Position, Prediction, Symmetry};

pub struct Labeller<W> {
    pub teacher: InferenceContext,
    pub student: InferenceContext,
    pub expert: Option<Expert>,
    pub with_hints: bool,
    pub reader: FeatureReader,
    pub output: W,
    pub written: usize,
    /// How wrong the student was about the last position labelled.
    pub surprise: f32,
}

/// A slower and stronger teacher, for the positions on which the other two differ most.
pub struct Expert {
    context: InferenceContext,
    share: f32,
    /// Follows the surprise that only `share` of the positions exceed.
    bar: f32,
}

impl Expert {
    pub fn new(context: InferenceContext, share: f32) -> Expert {
        Expert { context, share, bar: 3.0 }
    }

    fn is_needed(&mut self, surprise: f32) -> bool {
        let is_needed = surprise > self.bar;
        self.bar *= (0.1 * (f32::from(is_needed) - self.share)).exp();
        is_needed
    }
}

impl<W: Write> Labeller<W> {
    /// What the student thinks.
    pub fn guess(&mut self, position: &Position, rng: &mut impl Rng) -> Prediction {
        self.student.evaluate(position, Symmetry::from_bits(rng.random())).clone()
    }

    /// Writes a record, and returns its label.
    pub fn label(&mut self, position: &Position, rng: &mut impl Rng) -> io::Result<Prediction> {
        let symmetry = Symmetry::from_bits(rng.random());
        let mut label = self.teacher.evaluate(position, symmetry).clone();
        self.surprise = surprise_of(&self.guess(position, rng), &label);
        if let Some(expert) = &mut self.expert
            && expert.is_needed(self.surprise)
        {
            label = expert.context.evaluate(position, symmetry).clone();
        }
        self.output.write_all(&record::encode(&self.reader.read(position), &label))?;
        if self.with_hints {
            let activations = self.teacher.head_activations(position.board().size(), symmetry);
            self.output.write_all(&record::encode_hints(self.surprise, &activations))?;
        }
        self.written += 1;
        Ok(label)
    }
}

/// How wrong a guess is in its moves, its win rate and its lead together.
fn surprise_of(guess: &Prediction, label: &Prediction) -> f32 {
    let moves = label.moves().zip(guess.moves());
    let divergence: f32 = moves.map(|((_, p), (_, q))| p * ((p + 1e-9) / (q + 1e-9)).ln()).sum();
    let lead_error = (guess.lead - label.lead).abs() / (20.0 + label.lead.abs() / 2.0);
    divergence + 2.0 * (guess.win_rate() - label.win_rate()).abs() + lead_error
}
