//! `hoshi serve`: starts the server and opens its page.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use hoshi::web::Server;
use hoshi::{Config, Engine};

pub fn serve(
    config: Config,
    port: u16,
    opens_tab: bool,
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let (server, engine) = (Server::bind(port)?, Engine::new(config)?);
    let url = server.url();
    writeln!(output, "Hoshi is at {url} (Ctrl+C stops it)")?;
    if opens_tab {
        thread::spawn(move || open(&url));
    }
    Ok(server.run(engine)?)
}

fn open(url: &str) {
    let opener: &[&str] = match std::env::consts::OS {
        "macos" => &["open"],
        "windows" => &["cmd", "/C", "start", ""],
        _ => &["xdg-open"],
    };
    let status = Command::new(opener[0])
        .args(&opener[1..])
        .arg(url)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    if !status.is_ok_and(|status| status.success()) {
        log::warn!("cannot start a browser; open {url} in one");
    }
}
