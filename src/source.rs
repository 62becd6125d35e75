use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, ensure};

/// What a `FILE` argument stands for: a file, `-` for standard input, or if absent built-in text.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) bytes: Box<dyn Read>,
    pub(crate) length: Option<u64>,
}

impl Source {
    pub(crate) fn open(file: Option<&Path>, default_text: &'static str) -> anyhow::Result<Self> {
        let (name, bytes, length): (String, Box<dyn Read>, _) = match file {
            None => ("built-in puzzles".into(), Box::new(default_text.as_bytes()), None),
            Some(path) if path.as_os_str() == "-" => ("stdin".into(), Box::new(io::stdin()), None),
            Some(path) => {
                let name = path.display().to_string();
                let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
                let metadata = file.metadata().with_context(|| format!("cannot open {name}"))?;
                ensure!(!metadata.is_dir(), "{name} is a directory, not a file");
                (name, Box::new(file), Some(metadata.len()))
            }
        };
        Ok(Self { name, bytes, length })
    }
}
