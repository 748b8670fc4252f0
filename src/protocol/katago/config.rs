//! KataGo's config files, and the overrides on its command line.

use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

use crate::system::files;

const LARGEST_FILE: usize = 1 << 20;
const MAX_INCLUDES: usize = 32;

/// Takes a key and its value, and says whether it follows that setting.
pub type Follow<'a> = &'a mut dyn FnMut(&str, &str) -> Result<bool, String>;

#[derive(Clone, Debug, Default)]
pub struct ConfigFiles {
    /// Later ones override earlier ones.
    pub paths: Vec<PathBuf>,
    /// Lists of `key=value` with commas between them, which override those.
    pub overrides: Vec<String>,
}

impl ConfigFiles {
    pub fn read(&self, follow: Follow) -> Result<(), String> {
        self.paths.iter().try_for_each(|path| read_file(path, &mut 0, follow))?;
        let mut pairs =
            self.overrides.iter().flat_map(|list| list.split(',')).filter(|pair| !pair.trim().is_empty());
        pairs.try_for_each(|pair| {
            read_pair(pair, follow).map_err(|cause| format!("in -override-config: {cause}"))
        })
    }
}

fn read_file(path: &Path, included: &mut usize, follow: Follow) -> Result<(), String> {
    let bytes = files::read(path, LARGEST_FILE)
        .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    for (index, line) in UTF_8.decode(&bytes).0.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let line = line.split('#').next().unwrap_or_default().trim();
        let outcome = match line.strip_prefix("@include") {
            Some(_) if *included == MAX_INCLUDES => {
                Err(format!("there are more than {MAX_INCLUDES} includes"))
            }
            Some(name) => {
                *included += 1;
                read_file(
                    &path.with_file_name(name.trim_matches([' ', '\t', '=', '"', '\''])),
                    included,
                    follow,
                )?;
                Ok(())
            }
            None if line.is_empty() => Ok(()),
            None => read_pair(line, follow),
        };
        outcome.map_err(|cause| format!("in {}, line {}: {cause}", path.display(), index + 1))?;
    }
    Ok(())
}

fn read_pair(pair: &str, follow: Follow) -> Result<(), String> {
    let (key, value) = pair.split_once('=').ok_or("expected key = value")?;
    if !follow(key.trim(), value.trim().trim_matches('"'))? {
        log::info!("the setting {} is passed over", key.trim());
    }
    Ok(())
}
