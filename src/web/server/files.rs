//! The page's files, which are compiled into the executable.

use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

/// The address, the media type and the content of each.
pub fn all() -> impl Iterator<Item = (String, &'static str, &'static [u8])> {
    PAGE.files().filter_map(|file| {
        let name = file.path().to_str().filter(|name| !name.starts_with('.'))?;
        let (_, kind) = MEDIA_TYPES.iter().find(|row| name.ends_with(row.0))?;
        Some((format!("/{}", name.trim_start_matches("index.html")), *kind, file.contents()))
    })
}
