//! Hoshi.
mod go;
