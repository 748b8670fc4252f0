//! Cargo's build script. It builds in the network that `HOSHI_BUNDLE` names, as `build-release` has it do.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=HOSHI_BUNDLE");
    let bundle = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("bundle");
    match env::var_os("HOSHI_BUNDLE") {
        Some(network) => fs::write(bundle, fs::read(network)?),
        None => fs::write(bundle, []),
    }
}
