//! The single layers that every kind of block is made of.

use std::ops::RangeInclusive;

use super::tokens::{LoadError, Tokens};
use crate::network::kernels::{Activation, Conv, Norm};
use crate::network::model::{Dense, Layer};

pub const ANY_WIDTH: RangeInclusive<usize> = 1..=2048;

pub type Result<T> = std::result::Result<T, LoadError>;

pub struct Parser<'a> {
    pub tokens: Tokens<'a>,
    pub version: usize,
    /// How many have been read.
    pub blocks: usize,
}

impl Parser<'_> {
    /// A field with two known values.
    pub fn option(&mut self, what: &str) -> Result<bool> {
        match self.tokens.integer(what, 0..=1000)? {
            kind @ 2.. => {
                Err(LoadError::Invalid(format!("{what} is of kind {kind}, which is not supported")))
            }
            kind => Ok(kind == 1),
        }
    }

    /// Fields that are kept for later features. To ignore one would be to run another network.
    pub fn reserved(&mut self, fields: usize) -> Result<()> {
        for _ in 0..fields {
            if self.tokens.float()? != 0.0 {
                return Err(LoadError::Invalid(
                    "it uses a feature that is not supported: a reserved field is not zero".into(),
                ));
            }
        }
        Ok(())
    }

    pub fn layer(&mut self, inputs: usize, outputs: RangeInclusive<usize>) -> Result<Layer> {
        Ok(Layer::new(self.norm(inputs)?, self.conv(inputs, outputs)?))
    }

    pub fn conv(&mut self, inputs: usize, outputs: RangeInclusive<usize>) -> Result<Conv> {
        self.tokens.name()?;
        let side = self.tokens.integer("the kernel height", 1..=7)?;
        self.tokens.integer("the kernel width", side..=side)?;
        if side % 2 == 0 {
            return Err(self.tokens.damaged("the kernel size is even"));
        }
        let outputs = self.shape(inputs, outputs)?;
        self.tokens.integer("the dilation", 1..=1)?;
        self.tokens.integer("the dilation", 1..=1)?;
        Ok(Conv::new(side, inputs, outputs, self.tokens.floats(side * side * inputs * outputs)?))
    }

    pub fn shape(&mut self, inputs: usize, outputs: RangeInclusive<usize>) -> Result<usize> {
        self.tokens.integer("the number of inputs", inputs..=inputs)?;
        self.tokens.integer("the number of outputs", outputs)
    }

    /// Reads a batch normalisation and the activation after it.
    pub fn norm(&mut self, channels: usize) -> Result<Norm> {
        self.tokens.name()?;
        self.tokens.integer("the number of channels", channels..=channels)?;
        let epsilon = self.tokens.float()?;
        let has_scale = self.tokens.flag("the scale flag")?;
        let has_bias = self.tokens.flag("the bias flag")?;
        let mean = self.tokens.floats(channels)?;
        let variance = self.tokens.floats(channels)?;
        let mut scale = if has_scale { self.tokens.floats(channels)? } else { vec![1.0; channels] };
        let mut bias = if has_bias { self.tokens.floats(channels)? } else { vec![0.0; channels] };
        for channel in 0..channels {
            scale[channel] /= (variance[channel] + epsilon).sqrt();
            bias[channel] -= scale[channel] * mean[channel];
        }
        if !bias.iter().all(|value| value.is_finite()) {
            return Err(self.tokens.damaged("a variance is not positive"));
        }
        Ok(Norm::new(&scale, &bias, self.activation()?))
    }

    pub fn activation(&mut self) -> Result<Activation> {
        self.tokens.name()?;
        if self.version < 11 {
            return Ok(Activation::Relu);
        }
        match self.tokens.word()? {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            "ACTIVATION_SILU" => Ok(Activation::Silu),
            other => Err(LoadError::Invalid(format!("the activation {other} is not supported"))),
        }
    }

    pub fn matrix(&mut self, inputs: usize, outputs: RangeInclusive<usize>) -> Result<Dense> {
        self.tokens.name()?;
        let outputs = self.shape(inputs, outputs)?;
        let weights = self.tokens.floats(inputs * outputs)?;
        Ok(Dense { weights, bias: vec![0.0; outputs], activation: Activation::Identity })
    }

    pub fn affine(&mut self, inputs: usize, outputs: RangeInclusive<usize>) -> Result<Dense> {
        let matrix = self.matrix(inputs, outputs)?;
        self.tokens.name()?;
        self.tokens.integer("the number of channels", matrix.outputs()..=matrix.outputs())?;
        Ok(Dense { bias: self.tokens.floats(matrix.outputs())?, ..matrix })
    }

    pub fn hidden(&mut self, inputs: usize) -> Result<Dense> {
        let affine = self.affine(inputs, ANY_WIDTH)?;
        Ok(Dense { activation: self.activation()?, ..affine })
    }
}
