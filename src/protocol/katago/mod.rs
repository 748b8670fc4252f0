//! KataGo's dialect, as GTP and JSON share it. Its rules are in `notation`, because records use them too.

pub mod config;
pub mod lacking;
pub mod report;
pub mod settings;

use serde_json::{Value, json};

use crate::network::Network;

/// The release of KataGo whose protocols these are. Clients choose their features by it.
pub const VERSION: &str = "1.17.2";
/// In an analysis.
pub const USUAL_WIDE_ROOT_NOISE: f32 = 0.04;

pub fn describe_model(network: &Network) -> Value {
    json!({
        "name": network.file().map_or(network.name().into(), |path| path.to_string_lossy()),
        "internalName": network.name(),
        "maxBatchSize": Network::LARGEST_BATCH,
        "usesHumanSLProfile": network.is_human_style(),
        "version": network.version(),
        "usingFP16": "false",
    })
}
