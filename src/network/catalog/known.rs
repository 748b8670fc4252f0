//! The public networks that Hoshi knows by name, and the folder that fetched ones are kept in.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

/// The name of the network inside the executable.
pub const BUILT_IN: &str = "built-in";

/// b10 in a release, and nothing in a build from the source.
static BUNDLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bundle"));

#[cfg_attr(not(feature = "fetch"), expect(dead_code, reason = "most of it is for fetching"))]
pub struct Known {
    pub name: &'static str,
    pub(super) file: &'static str,
    /// The public folder that serves the file.
    pub(super) source: &'static str,
    pub(super) sha256: Option<&'static str>,
    pub megabytes: u64,
    pub(super) strength: &'static str,
    pub(super) terms: &'static str,
}

const PACHI: &str = "https://github.com/pasky/pachi/releases/download/katago_models";
const KATA1: &str = "https://media.katagotraining.org/uploaded/networks/models/kata1";
const KATAGO_TERMS: &str = "MIT-style, see katagotraining.org";
const UNCHECKED_TERMS: &str = "see KataGo's release page";

pub const HUMAN: Known = Known {
    name: "human",
    file: "b18c384nbt-humanv0.bin.gz",
    source: "https://github.com/lightvector/KataGo/releases/download/v1.15.0",
    sha256: None,
    megabytes: 100,
    strength: "imitates 20k to 9d",
    terms: UNCHECKED_TERMS,
};

/// Strengths are KataGo's own ratings, at equal visits.
pub static KNOWN: [Known; 6] = [
    Known {
        name: "b10",
        file: "g170e-b10c128-s1141046784-d204142634.bin.gz",
        source: PACHI,
        sha256: Some("1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04"),
        megabytes: 11,
        strength: "11,520 Elo",
        terms: "CC0",
    },
    Known {
        name: "b15",
        file: "g170e-b15c192-s1672170752-d466197061.bin.gz",
        source: PACHI,
        sha256: Some("1579a64e6190c3a8d73eeb96feb4dee1879f9e5e114279b15d6c56dbab3b0f78"),
        megabytes: 37,
        strength: "12,220 Elo",
        terms: "CC0",
    },
    Known {
        name: "tf2",
        file: "b10c384h6nbttflrs.bin.gz",
        source: "https://github.com/lightvector/KataGo/releases/download/v1.17.1",
        sha256: Some("0ba27eced5180b3e3d0b898b280c541112989765e789d1eb6cd0d31b2b2c1229"),
        megabytes: 38,
        strength: "13,710 Elo",
        terms: UNCHECKED_TERMS,
    },
    Known {
        name: "b18",
        file: "kata1-b18c384nbt-s9996604416-d4316597426.bin.gz",
        source: KATA1,
        sha256: Some("9d7a6afed8ff5b74894727e156f04f0cd36060a24824892008fbb6e0cba51f1d"),
        megabytes: 98,
        strength: "13,620 Elo",
        terms: KATAGO_TERMS,
    },
    Known {
        name: "b28",
        file: "kata1-b28c512nbt-s8209287936-d4596492266.bin.gz",
        source: KATA1,
        sha256: Some("98cc831c49753972f5afb8e2132d6bcfcecaddaf479f1021c46ab722322e77da"),
        megabytes: 271,
        strength: "14,160 Elo",
        terms: KATAGO_TERMS,
    },
    HUMAN,
];

pub fn find(name: &str) -> Option<&'static Known> {
    KNOWN.iter().find(|known| known.name.eq_ignore_ascii_case(name))
}

pub fn for_play() -> impl Iterator<Item = &'static Known> {
    KNOWN.iter().filter(|known| known.name != HUMAN.name)
}

/// From so many milliseconds a move on one thread with AVX2, each is stronger than those after it and than the built-in network.
const PREFERENCE: [(&str, u32); 7] =
    [("b28", 30_000), ("b18", 100), ("b28", 2000), ("tf2", 200), ("b15", 500), ("b10", 10), ("b15", 30)];

/// Those that beat the built-in network at this think time, on a machine of so many times that `speed`. The strongest
/// comes first, and one may come twice.
pub fn best_at(time: Duration, speed: f64) -> impl Iterator<Item = &'static Known> {
    PREFERENCE
        .into_iter()
        .filter(move |&(_, from)| time.as_millis() as f64 * speed >= f64::from(from))
        .filter_map(|(name, _)| find(name))
}

pub(super) fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

pub(super) fn home() -> Option<PathBuf> {
    variable("HOSHI_HOME").or_else(|| Some(dirs::data_local_dir()?.join("hoshi")))
}

impl Known {
    /// Its file, if the executable holds it, and else nothing.
    pub fn bundled(&self) -> &'static [u8] {
        if self.name == "b10" { BUNDLE } else { &[] }
    }

    pub fn is_here(&self) -> bool {
        !self.bundled().is_empty() || self.fetched().is_some()
    }

    /// What a download that has not finished has brought.
    #[cfg(feature = "page")]
    pub fn bytes_so_far(&self) -> u64 {
        let part = home().map(|home| crate::system::Draft::lasting_name(&home.join(self.file)));
        part.and_then(|part| part.metadata().ok()).map_or(0, |found| found.len())
    }

    /// Its file, if it is here.
    pub fn fetched(&self) -> Option<PathBuf> {
        Some(home()?.join(self.file)).filter(|path| path.is_file())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn releases_fetch_the_catalogues_b10() {
        let b10 = find("b10").unwrap();
        let script = include_str!("../../../scripts/fetch-b10");
        assert!([b10.file, b10.source, b10.sha256.unwrap()].iter().all(|fact| script.contains(fact)));
    }

    #[test]
    fn more_time_brings_larger_networks_and_never_the_human_one() {
        let names = |milliseconds| {
            best_at(Duration::from_millis(milliseconds), 1.0).map(|known| known.name).collect::<Vec<_>>()
        };
        assert!(names(1).is_empty());
        let first = |speed| best_at(Duration::from_secs(2), speed).next().map(|known| known.name);
        assert_eq!([0.04, 1.0, 16.0].map(first), ["b10", "b18", "b28"].map(Some));
        assert_eq!(names(100), ["b18", "b10", "b15"]);
        assert_eq!(names(86_400_000), ["b28", "b18", "b28", "tf2", "b15", "b10", "b15"]);

        let choice =
            |milliseconds, here: &[&str]| names(milliseconds).into_iter().find(|name| here.contains(name));
        let all = KNOWN.each_ref().map(|known| known.name);
        let best = [1, 50, 100, 5000, 86_400_000].map(|milliseconds| choice(milliseconds, &all));
        assert_eq!(best, [None, Some("b10"), Some("b18"), Some("b18"), Some("b28")]);
        assert_eq!(choice(1000, &["b10", "b15"]), Some("b15"));
        assert_eq!(choice(100, &["b15"]), Some("b15"));
        assert_eq!(choice(4000, &["b10", "tf2", "b28"]), Some("b28"));
        assert_eq!(choice(86_400_000, &["human"]), None);
    }
}
