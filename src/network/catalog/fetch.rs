//! Lists, fetches and removes public networks. Nothing else in Hoshi reaches the internet.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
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
        let status = match known.is_here() {
            true if known.bundled().is_empty() => "here",
            true => "built in",
            false => "not fetched",
        };
        row(known.name, &format!("{} MB", known.megabytes), known.strength, status, known.terms)?;
    }
    writeln!(output, "\nRatings are KataGo's, at equal visits. `hoshi networks get NAME` fetches one.")?;
    Ok(writeln!(output, "They are kept in {}", shown(&folder()?))?)
}

/// Downloads a network, and puts it in place only once it has passed its check. A download that breaks, or that is no
/// longer wanted, goes on from there the next time.
pub fn get(name: &str, mut output: impl Write, is_wanted: &dyn Fn() -> bool) -> Result<()> {
    let known = named(name)?;
    if !known.bundled().is_empty() {
        return Ok(writeln!(output, "{} is built in.", known.name)?);
    }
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
    download(known, &url, &path, is_wanted).map_err(|cause| {
        let advice = format!("To fetch it by hand, save {url} as {}", shown(&path));
        without_login(&format!("cannot fetch {}: {cause}\n{advice}", known.name), &url)
    })?;
    Ok(writeln!(output, "{} is here: {}", known.name, shown(&path))?)
}

/// Deletes a fetched network.
pub fn remove(name: &str, mut output: impl Write) -> Result<()> {
    let known = named(name)?;
    Draft::remove_leftovers(&folder()?.join(known.file));
    let status = if known.bundled().is_empty() { "has not been fetched" } else { "is built in" };
    let path = known.fetched().ok_or_else(|| format!("{} {status}", known.name))?;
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

/// The rest of the file after `start` bytes, or all of it if the server cannot give that. Also says where it starts.
fn request(url: &str, start: u64) -> Result<(u64, ureq::Body)> {
    let agent = ureq::config::Config::builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .proxy(proxy()?)
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE))
        .build()
        .new_agent();
    let whole = agent.get(url);
    match if start > 0 { whole.header("Range", format!("bytes={start}-")) } else { whole }.call() {
        Ok(reply) => Ok((if reply.status() == 206 { start } else { 0 }, reply.into_body())),
        Err(ureq::Error::StatusCode(416)) if start > 0 => request(url, 0),
        Err(cause) => Err(format!("the connection gave no file ({cause})").into()),
    }
}

/// Fills the file up, and says whether it kept some of it. The outer error is the file's, and the inner one the connection's.
fn receive(
    known: &Known,
    url: &str,
    file: &mut File,
    is_wanted: &dyn Fn() -> bool,
) -> io::Result<Result<bool>> {
    let (start, body) = match request(url, file.metadata()?.len()) {
        Ok(reply) => reply,
        Err(cause) => return Ok(Err(cause)),
    };
    file.set_len(start)?;
    file.seek(SeekFrom::Start(start))?;
    let style =
        ProgressStyle::with_template("{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} left");
    let bar = ProgressBar::new(
        body.content_length().map_or(known.megabytes * 1_000_000, |rest| rest.saturating_add(start)),
    );
    let bar = bar.with_style(style.expect("the template is well formed")).with_position(start);
    // An endless answer must not fill the disk. It fails the check.
    let rest = body.into_reader().take((known.megabytes << 22).saturating_sub(start));
    let mut source = bar.with_finish(ProgressFinish::AndClear).wrap_read(rest);
    let mut block = vec![0; 1 << 16];
    while is_wanted() {
        match source.read(&mut block) {
            Ok(0) => return Ok(Ok(start > 0)),
            Ok(length) => file.write_all(&block[..length])?,
            Err(cause) => {
                return Ok(Err(format!(
                    "the download was cut short ({cause}); another try goes on from there"
                )
                .into()));
            }
        }
    }
    Ok(Err("the download was cancelled".into()))
}

fn download(known: &Known, url: &str, path: &Path, is_wanted: &dyn Fn() -> bool) -> Result<()> {
    let folder = folder()?;
    let unwritable = |cause: io::Error| format!("cannot write to {}: {cause}", folder.display());
    fs::create_dir_all(&folder).map_err(unwritable)?;
    let mut draft = Draft::resume(path).map_err(unwritable)?;
    Draft::remove_leftovers(path);
    loop {
        let file = draft.file();
        let was_resumed = match receive(known, url, file, is_wanted).map_err(unwritable)? {
            Ok(was_resumed) => was_resumed,
            Err(cause) => {
                draft.put_aside(path);
                return Err(cause);
            }
        };
        file.rewind()?;
        match check(known, &*file) {
            Ok(()) => break,
            // The part that was here may be the damaged one.
            Err(_) if was_resumed => file.set_len(0).map_err(unwritable)?,
            Err(cause) => return Err(cause),
        }
    }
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
