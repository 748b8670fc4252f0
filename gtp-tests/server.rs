//! The guards of `hoshi serve`. The page itself is tested in a browser, under `clients`.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::driver::{Hoshi, command};

const NEW_GAME: &str = r#"{"action":{"type":"new","size":9,"handicap":0,"komi":6.5,"rules":"japanese"}}"#;

pub struct Server {
    _process: Hoshi,
    host: String,
}

impl Server {
    pub fn start() -> Server {
        let mut process = Hoshi::start("serve --no-open --port 0");
        Server { host: process.line().split('/').nth(2).unwrap().to_owned(), _process: process }
    }

    fn exchange(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut response = String::new();
        stream.write_all(request.replacen("\r\n", "\r\nConnection: close\r\n", 1).as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub fn post(&self, path: &str, headers: &str, body: &str) -> String {
        self.exchange(&format!(
            "POST {path} HTTP/1.1\r\nHost: {}\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            self.host,
            body.len()
        ))
    }
}

fn status(response: &str) -> &str {
    &response[9..12]
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let server = Server::start();
    let get =
        |path: &str, host: &str| server.exchange(&format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n"));
    assert!(get("/", &server.host).contains("content-security-policy: default-src 'none'"));
    assert_eq!(status(&get("/", &server.host.replace("127.0.0.1", "localhost"))), "200");
    assert_eq!(status(&get("/", &server.host.replace("127.0.0.1", "elsewhere.test"))), "403");
    assert_eq!(status(&get("/../Cargo.toml", &server.host)), "404");
    for (origin, expected) in
        [(&*format!("http://{}", server.host), "200"), ("http://elsewhere.test", "403"), ("null", "403")]
    {
        assert_eq!(status(&server.post("/api/step", &format!("Origin: {origin}\r\n"), NEW_GAME)), expected);
    }
}

#[test]
fn bad_and_oversized_requests_are_refused_while_others_stall() {
    let server = Server::start();
    let head = format!("POST /api/step HTTP/1.1\r\nHost: {}\r\nContent-Length:", server.host);
    let stalled: Vec<TcpStream> = (0..20).map(|_| TcpStream::connect(&server.host).unwrap()).collect();
    for mut stream in &stalled {
        write!(stream, "{head} 50\r\n\r\n{{").unwrap();
    }
    assert_eq!(status(&server.exchange(&format!("{head} 99999999\r\n\r\n"))), "413");
    assert_eq!(status(&server.post("/api/step", "", "genmove b")), "400");
    assert!(
        server.post("/api/step", "", r#"{"action":{"type":"play","point":361}}"#).contains("off the board")
    );
    assert!(server.post("/api/import", "", "(;KM[lots])").contains(r#""warnings":["KM[lots] is not"#));
    assert!(server.post("/api/import", "", "(;GM[2])").contains("another game"));
    assert_eq!(status(&server.post("/api/step", "", NEW_GAME)), "200");
}

#[test]
fn places_and_findings_that_do_not_fit_the_record_are_refused() {
    let server = Server::start();
    let step = |place: &str, action: &str| {
        let body =
            format!(r#"{{"sgf":"(;SZ[9];B[cc];W[gg])","place":{place},"action":{{"type":"{action}"}}}}"#);
        server.post("/api/step", "", &body)
    };
    assert!(step(r#"{"forks":[[1,1]]}"#, "show").contains("no such variation"));
    assert!(step(&format!(r#"{{"forks":{:?}}}"#, [[1, 1]; 501]), "show").contains("up to 500 deep"));
    assert!(step(r#"{"at":1}"#, "undo").contains("at the end of the game"));
    assert!(step(r#"{"at":99}"#, "show").contains(r#""moves":[1,1]"#));
    assert!(step("{}", "accept").contains("not being counted"));

    let review = |moves: &str, line: &str| {
        let finding = r#""events":0,"mover":"Black","depth":1,"visits":1,"lead":0,"winRate":0.5,"best":[]"#;
        let body = format!(r#"{{"sgf":"(;SZ[9]{moves})","findings":[{{{finding},"line":{line}}}]}}"#);
        server.post("/api/review", "", &body)
    };
    assert!(review(";B[cc]", "[]").contains("damaged"));
    assert!(review(";B[cc]", "[81]").contains("off the board"));
    assert!(review(&";B[]".repeat(1001), "[0]").contains("up to 1000 moves"));
    assert!(review("", "[0]").contains(r#""progress":1.0"#));
}

#[test]
fn a_port_in_use_is_explained() {
    let server = Server::start();
    let output = command(&format!("serve --no-open --port {}", server.host.rsplit(':').next().unwrap()))
        .output()
        .unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("already in use"));
}

#[test]
fn large_imports_wait_unread_for_their_turn() {
    let server = Server::start();
    let mut streams = [(); 2].map(|()| {
        let mut stream = TcpStream::connect(&server.host).unwrap();
        let headers = "Content-Length: 20000000\r\nExpect: 100-continue\r\nConnection: close";
        write!(stream, "POST /api/import HTTP/1.1\r\nHost: {}\r\n{headers}\r\n\r\n", server.host).unwrap();
        // Once this later request has its answer, the server has seen the import.
        assert_eq!(status(&server.post("/api/step", "", NEW_GAME)), "200");
        stream
    });
    streams[0].peek(&mut [0]).unwrap();
    streams[1].set_nonblocking(true).unwrap();
    assert!(streams[1].peek(&mut [0]).is_err(), "both were asked for their bodies");
    streams[1].set_nonblocking(false).unwrap();
    for stream in &mut streams {
        stream.write_all(format!("(;SZ[9]){}", " ".repeat(20_000_000 - 8)).as_bytes()).unwrap();
        assert!(std::io::read_to_string(stream).unwrap().contains("200 OK"));
    }
}

#[test]
fn only_names_from_the_catalogue_are_fetched_or_searched_with() {
    let server = Server::start();
    for name in ["../b18", "http://127.0.0.1:1/b18", "src/network/built_in.bin.gz"] {
        assert_eq!(status(&server.post("/api/fetch", "", &format!(r#"{{"name":"{name}"}}"#))), "422");
        let step = format!(r#"{{"weights":"{name}","action":{{"type":"hint"}}}}"#);
        assert!(server.post("/api/step", "", &step).contains("That network is not here"));
    }
    assert_eq!(status(&server.post("/api/fetch", "", r#"{"name":"b99","from":"elsewhere"}"#)), "400");
    assert_eq!(
        status(&server.post("/api/fetch", "Origin: http://elsewhere.test\r\n", r#"{"name":"b99"}"#)),
        "403"
    );
}
