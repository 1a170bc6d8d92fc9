//! Tests that drive the real binary.

mod clocks;
mod coach;
mod commands;
mod forecast;
mod formats;
mod gui;
mod imports;
#[cfg(unix)]
mod interruptions;
mod layout;
mod library;
mod outputs;
mod players;
mod practical;
mod practice;
mod prepare;
mod ratings;
mod report;
mod review;
mod server;
#[cfg(feature = "train")]
mod training;
#[cfg(feature = "train")]
mod tuning;
mod uci;
mod workspace;

use std::path::{Path, PathBuf};

use assert_cmd::Command;

/// What a run of the program printed, and its exit code.
#[derive(Debug)]
struct Finished {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Finished {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.stdout
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    fn json_lines(self) -> Vec<serde_json::Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks that standard error has this `message`.
    #[track_caller]
    fn says(self, message: &str) -> Self {
        assert!(self.stderr.contains(message), "{message}: {self:?}");
        self
    }

    #[track_caller]
    fn fails(&self, code: i32, message: &str) {
        assert!(self.code == code && self.stderr.contains(message) && self.stdout.is_empty(), "{message}: {self:?}");
    }
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder to run the program in.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Copies a file from `tests/fixtures`, where it may be compressed.
    fn fixture(&self, name: &str) {
        let path = repository("tests/fixtures").join(name);
        let unpacked = |_| zstd::decode_all(std::fs::File::open(path.with_added_extension("zst")).unwrap()).unwrap();
        self.write(name, std::fs::read(&path).unwrap_or_else(unpacked));
    }

    /// A folder with this file from `tests/cases`.
    fn with_case(name: &str) -> Self {
        let scratch = Self::new();
        scratch.write(name, std::fs::read(repository("tests/cases").join(name)).unwrap());
        scratch
    }

    /// Arguments are separated by spaces, `_` stands for a space within one, and `~` for an underscore.
    fn run(&self, arguments: &str) -> Finished {
        self.run_with_input(arguments, b"")
    }

    fn run_with_input(&self, arguments: &str, input: &[u8]) -> Finished {
        let mut command = Command::new(env!("CARGO_BIN_EXE_touchmove"));
        command.args(arguments.split_whitespace().map(|argument| argument.replace('_', " ").replace('~', "_")));
        let output =
            command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").write_stdin(input).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Finished { code: output.status.code().unwrap(), stdout, stderr }
    }
}

fn run(arguments: &str) -> Finished {
    Scratch::new().run(arguments)
}
