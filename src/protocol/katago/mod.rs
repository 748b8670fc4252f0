//! KataGo's dialect, as GTP and JSON share it. Its rules are in `notation`, because records use them too.

pub mod report;
pub mod settings;
