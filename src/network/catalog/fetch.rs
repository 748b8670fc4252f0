//! Lists, fetches and removes public networks. Nothing else in Hoshi reaches the internet.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use super::known::{BUILT_IN, HUMAN, KNOWN, Known, find, home, variable};
use crate::network::Network;
use crate::system::files::shown;
use crate::system::{Claim, Draft};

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
    Ok(writeln!(output, "They are kept in {}", shown(&folder()?))?)
}

/// Downloads a network, and puts it in place only once it has passed its check.
pub fn get(name: &str, mut output: impl Write) -> Result<()> {
    let known = named(name)?;
    let path = folder()?.join(known.file);
    if File::open(&path).is_ok_and(|file| check(known, &file).is_ok()) {
        return Ok(writeln!(output, "{} is already here: {}", known.name, shown(&path))?);
    }
    if known.sha256.is_none() {
        writeln!(output, "The checksum of {} is unknown, so it will be tested by loading it.", known.name)?;
    }
    let mirror = variable("HOSHI_MIRROR").map(|url| url.to_string_lossy().into_owned());
    let url =
        format!("{}/{}", mirror.as_deref().unwrap_or(known.source).trim().trim_end_matches('/'), known.file);
    download(known, &url, &path).map_err(|cause| {
        let advice = format!("To fetch it by hand, save {url} as {}", shown(&path));
        without_login(&format!("cannot fetch {}: {cause}\n{advice}", known.name), &url)
    })?;
    Ok(writeln!(output, "{} is here: {}", known.name, shown(&path))?)
}

/// Deletes a fetched network.
pub fn remove(name: &str, mut output: impl Write) -> Result<()> {
    let known = named(name)?;
    Draft::remove_leftovers(&folder()?.join(known.file));
    let path = known.fetched().ok_or_else(|| format!("{} has not been fetched", known.name))?;
    fs::remove_file(&path).map_err(|cause| format!("cannot remove {}: {cause}", shown(&path)))?;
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

/// Masks the name and password of `url` wherever they stand in `text`.
fn without_login(text: &str, url: &str) -> String {
    let address = url.split_once("://").map_or(url, |(_, address)| address);
    address.rsplit_once('@').map_or(text.into(), |(login, _)| text.replace(&format!("{login}@"), "***@"))
}

/// A proxy that is not understood must not be gone round.
fn proxy() -> Result<Option<ureq::Proxy>> {
    let proxy = ureq::Proxy::try_from_env();
    let is_set = |name: &&str| variable(name).or(variable(&name.to_lowercase())).is_some();
    match ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"].into_iter().find(is_set) {
        Some(name) if proxy.is_none() => Err(format!("{name} names no HTTP or SOCKS proxy").into()),
        _ => Ok(proxy),
    }
}

fn download(known: &Known, url: &str, path: &Path) -> Result<()> {
    let folder = folder()?;
    let unwritable = |cause: io::Error| format!("cannot write to {}: {cause}", folder.display());
    fs::create_dir_all(&folder).map_err(unwritable)?;
    Draft::remove_leftovers(path);
    let mut draft = Draft::new(path).map_err(unwritable)?;
    let file = draft.file();

    let agent = ureq::config::Config::builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .proxy(proxy()?)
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
    check(known, file)?;
    match Claim::take(path).and_then(|mut claim| claim.commit(draft)) {
        // Another process has fetched it meanwhile.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        outcome => Ok(outcome.map_err(unwritable)?),
    }
}

fn check(known: &Known, file: impl Read) -> Result<()> {
    let Some(expected) = known.sha256 else {
        let is_human_style =
            Network::check(BufReader::new(file)).map_err(|cause| format!("it does not load: {cause}"))?;
        if known.name == HUMAN.name && !is_human_style {
            return Err("it is another network than the human-style one".into());
        }
        return Ok(());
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
            assert_eq!(check(&Known { sha256, ..HUMAN }, text.as_bytes()).is_ok(), passes);
        }
    }
}
