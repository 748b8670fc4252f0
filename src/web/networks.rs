//! Which networks the page can choose from, and fetching one for it.

use serde::Serialize;

use super::host::Host;
use crate::network::catalog::{self, BUILT_IN};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    name: &'static str,
    is_here: bool,
    megabytes: u64,
    /// What a download has brought so far.
    bytes: u64,
}

pub fn offers(host: &Host) -> Vec<Offer> {
    let public = catalog::for_play().map(|known| Offer {
        name: known.name,
        is_here: host.analyzer().networks.has(known),
        megabytes: known.megabytes,
        bytes: known.bytes_so_far(),
    });
    [Offer { name: BUILT_IN, is_here: true, megabytes: 0, bytes: 0 }].into_iter().chain(public).collect()
}

/// It takes nothing but a name from the catalogue.
#[cfg(feature = "fetch")]
pub fn fetch(name: &str, is_wanted: &dyn Fn() -> bool) -> Result<(), String> {
    catalog::fetch::get(name, std::io::sink(), is_wanted).map_err(|cause| cause.to_string())
}

#[cfg(not(feature = "fetch"))]
pub fn fetch(_: &str, _: &dyn Fn() -> bool) -> Result<(), String> {
    Err("this build of Hoshi cannot fetch networks".into())
}
