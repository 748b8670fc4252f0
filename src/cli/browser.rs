//! `hoshi serve`: starts the server and opens its page.

use std::error::Error;
use std::io::Write;
use std::thread;

use crate::config::Config;
use crate::web::Server;
use crate::web::host::Host;

pub fn serve(
    config: Config,
    port: u16,
    opens_tab: bool,
    mut output: impl Write,
) -> Result<(), Box<dyn Error>> {
    let server = Server::bind(port)?;
    let host = Host::new(config)?;
    let url = server.url();
    writeln!(output, "Hoshi is at {url} (Ctrl+C stops it)")?;
    if opens_tab {
        thread::spawn(move || open(&url));
    }
    Ok(server.run(host)?)
}

fn open(url: &str) {
    if open::that(url).is_err() {
        log::warn!("cannot start a browser; open {url} in one");
    }
}
