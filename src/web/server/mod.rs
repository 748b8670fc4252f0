//! The page's server: `files` holds the page, and `routes` guards and answers its requests.

mod files;
mod routes;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use super::host::Host;

const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Requests beyond this many wait for a thread.
const MAX_AT_WORK: usize = 4;

/// The page's server, listening on the loopback address only.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Port 0 takes any free port.
    pub fn bind(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            let message = match error.kind() {
                ErrorKind::AddrInUse => format!("port {port} is already in use; choose another with --port"),
                _ => format!("cannot listen on port {port}: {error}"),
            };
            io::Error::new(error.kind(), message)
        })?;
        Ok(Server { port: listener.local_addr()?.port(), listener })
    }

    /// Where a browser finds the page.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends.
    pub fn run(self, host: Host) -> io::Result<()> {
        let router = routes::router(host, self.port);
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(MAX_AT_WORK)
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                match listener.accept().await {
                    Ok((stream, _)) => drop(tokio::spawn(converse(router.clone(), stream))),
                    // Out of file handles, most likely, which stalled connections soon give back.
                    Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
                }
            }
        })
    }
}

/// Unlike `axum::serve`, this gives up on a client that stalls in its headers.
async fn converse(router: Router, stream: tokio::net::TcpStream) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
    if let Err(error) = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).await {
        log::debug!("a connection ended: {error}");
    }
}
