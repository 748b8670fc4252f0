//! Lists, fetches and removes public networks. Nothing else in Hoshi reaches the internet.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use super::{BUILT_IN, KNOWN, Known, find, home, variable};
use crate::network::Network;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A server that is silent for so long has gone.
const PATIENCE: Duration = Duration::from_secs(30);

/// Prints a table of the networks that have a name.
pub fn list(mut output: impl Write) -> Result<()> {
    let mut row = |name: &str, size: &str, strength: &str, status: &str, terms: &str| {
        writeln!(output, "{name:<9} {size:>6}  {strength:<19} {status:<12} {terms}")
    };
    row("Name", "Size", "Strength", "Status", "Terms")?;
    row(BUILT_IN, "-", "below b10", "built in", "MIT")?;
    for known in &KNOWN {
        let status = if known.fetched().is_some() { "here" } else { "not fetched" };
        row(known.name, &format!("{} MB", known.megabytes), known.strength, status, known.terms)?;
    }
    writeln!(output, "\nRatings are KataGo's, at equal visits. `hoshi networks get NAME` fetches one.")?;
    Ok(writeln!(output, "They are kept in {}", folder()?.display())?)
}

/// Downloads a network, and puts it in place only once it has passed its check.
pub fn get(name: &str, mut output: impl Write) -> Result<()> {
    let known = named(name)?;
    let path = folder()?.join(known.file);
    if File::open(&path).is_ok_and(|file| check(known, &file).is_ok()) {
        return Ok(writeln!(output, "{} is already here: {}", known.name, path.display())?);
    }
    if known.sha256.is_none() {
        writeln!(output, "The checksum of {} is unknown, so it will be tested by loading it.", known.name)?;
    }
    let mirror = variable("HOSHI_MIRROR").map(|url| url.to_string_lossy().into_owned());
    let url =
        format!("{}/{}", mirror.as_deref().unwrap_or(known.source).trim().trim_end_matches('/'), known.file);
    download(known, &url, &path).map_err(|cause| {
        format!("cannot fetch {}: {cause}\nTo fetch it by hand, save {url} as {}", known.name, path.display())
    })?;
    Ok(writeln!(output, "{} is here: {}", known.name, path.display())?)
}

/// Deletes a fetched network.
pub fn remove(name: &str, mut output: impl Write) -> Result<()> {
    let known = named(name)?;
    remove_leftovers(known, &folder()?);
    let path = known.fetched().ok_or_else(|| format!("{} has not been fetched", known.name))?;
    fs::remove_file(&path).map_err(|cause| format!("cannot remove {}: {cause}", path.display()))?;
    Ok(writeln!(output, "{} is removed.", known.name)?)
}

fn named(name: &str) -> Result<&'static Known> {
    let names = KNOWN.each_ref().map(|known| known.name).join(", ");
    Ok(find(name)
        .ok_or_else(|| format!("{name:?} is not a network that can be fetched; those are {names}"))?)
}

fn folder() -> Result<PathBuf> {
    Ok(home().ok_or("this account has no folder for data; set HOSHI_HOME to one")?)
}

/// A download that was killed leaves its hidden file behind.
fn remove_leftovers(known: &Known, folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&format!(".{}.", known.file)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn download(known: &Known, url: &str, path: &Path) -> Result<()> {
    let folder = folder()?;
    let unwritable = |cause: io::Error| format!("cannot write to {}: {cause}", folder.display());
    fs::create_dir_all(&folder).map_err(unwritable)?;
    remove_leftovers(known, &folder);
    let mut file = AtomicWriteFile::options().read(true).open(path).map_err(unwritable)?;

    let agent = ureq::config::Config::builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .build()
        .new_agent();
    let body =
        agent.get(url).call().map_err(|cause| format!("the connection gave no file ({cause})"))?.into_body();
    let style =
        ProgressStyle::with_template("{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} left")?;
    let bar = ProgressBar::new(body.content_length().unwrap_or(known.megabytes * 1_000_000));
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    // An endless answer must not fill the disk. It fails the check.
    let mut source = bar.wrap_read(body.into_reader().take(known.megabytes << 22));
    let mut block = vec![0; 1 << 16];
    while let length @ 1.. =
        source.read(&mut block).map_err(|cause| format!("the download was cut short ({cause})"))?
    {
        file.write_all(&block[..length]).map_err(unwritable)?;
    }
    file.rewind()?;
    check(known, file.as_file())?;
    Ok(file.commit().map_err(unwritable)?)
}

fn check(known: &Known, file: impl Read) -> Result<()> {
    let Some(expected) = known.sha256 else {
        return Ok(
            Network::check(BufReader::new(file)).map_err(|cause| format!("it does not load: {cause}"))?
        );
    };
    let mut bytes = Vec::new();
    file.take(known.megabytes << 22).read_to_end(&mut bytes)?;
    let found: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    if found != expected {
        return Err(format!(
            "its SHA-256 checksum is {found}, not {expected}, so the file is damaged or cut short"
        )
        .into());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_file_with_the_checksum_passes() {
        let sha256 = Some("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
        for (text, passes) in [("abc", true), ("abd", false), ("abc\n", false)] {
            assert_eq!(check(&Known { sha256, ..crate::catalog::HUMAN }, text.as_bytes()).is_ok(), passes);
        }
    }
}
