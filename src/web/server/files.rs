//! The page's files, which are compiled into the executable.

/// The path, the media type and the content.
type File = (&'static str, &'static str, &'static str);

macro_rules! scripts {
    ($($name:literal),*) => {
        [$((
            concat!("/", $name, ".js"),
            "text/javascript; charset=utf-8",
            include_str!(concat!("../page/", $name, ".js")),
        )),*]
    };
}

pub const FILES: [File; 3] = [
    ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("../page/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../page/icon.svg")),
];

#[rustfmt::skip]
pub const SCRIPTS: [File; 20] = scripts![
    "api", "board", "connection", "dom", "games", "graph", "main", "message", "networks", "panel", "play",
    "pointer", "refusal", "review", "session", "settings", "standing", "stepper", "store", "words"
];
