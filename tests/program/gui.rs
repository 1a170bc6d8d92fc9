//! A stand-in for a chess GUI, which holds every line that it receives to the protocol.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use touchmove::Game;

/// Far longer than anything here takes, even on a loaded machine.
const PATIENCE: Duration = Duration::from_mins(1);

pub struct Gui {
    child: Child,
    lines: Receiver<Vec<u8>>,
}

/// The lines up to and including a `bestmove`.
#[derive(Debug)]
pub struct Answer(pub Vec<String>);

impl Gui {
    pub fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_touchmove"));
        command.current_dir(std::env::temp_dir()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || stdout.split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    pub fn send(&mut self, text: &str) {
        self.send_bytes(format!("{text}\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    #[track_caller]
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(start)) {
            let line = self
                .lines
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|error| panic!("no {start:?}: {error}, after {lines:?}"));
            lines.push(checked(line));
        }
        lines
    }

    /// What comes before the answer to an `isready`.
    #[track_caller]
    pub fn sync(&mut self) -> Vec<String> {
        self.send("isready");
        let mut lines = self.until("readyok");
        lines.pop();
        lines
    }

    #[track_caller]
    pub fn search(&mut self, commands: &str) -> Answer {
        self.send(commands);
        Answer(self.until("bestmove"))
    }

    /// Closes the input if asked, waits for a clean exit, and returns the lines not yet read.
    pub fn finish(mut self, closes_input: bool) -> Vec<String> {
        self.child.stdin.take_if(|_| closes_input);
        let deadline = Instant::now() + PATIENCE;
        while self.child.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "the engine did not exit");
            thread::sleep(Duration::from_millis(2));
        }
        let mut stderr = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        assert_eq!((self.child.wait().unwrap().code(), stderr.as_str()), (Some(0), ""));
        self.lines.iter().map(checked).collect()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn checked(line: Vec<u8>) -> String {
    let line = String::from_utf8(line).unwrap();
    assert!(
        line.split(' ').all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic())),
        "{line:?}"
    );
    assert!(
        ["id ", "option ", "uciok", "readyok", "info depth ", "info string ", "bestmove "]
            .iter()
            .any(|start| line.starts_with(start))
    );
    line
}

impl Answer {
    pub fn best(&self) -> &str {
        self.0.last().unwrap().split(' ').nth(1).unwrap()
    }

    /// The word after `name` in the last first line.
    #[track_caller]
    pub fn field(&self, name: &str) -> String {
        let line = self.0.iter().rfind(|line| line.contains(" multipv 1 ")).unwrap();
        line.split(' ').skip_while(|&word| word != name).nth(1).unwrap_or_else(|| panic!("no {name} in {line}")).into()
    }

    pub fn pvs(&self) -> impl Iterator<Item = Vec<&str>> {
        self.0
            .iter()
            .filter(|line| line.starts_with("info depth"))
            .filter_map(|line| Some(line.split_once(" pv ")?.1.split(' ').collect()))
    }

    pub fn remarks(&self) -> String {
        self.0.iter().filter_map(|line| line.strip_prefix("info string ")).collect::<Vec<_>>().join("\n")
    }

    /// Every line is legal and stops when the game does, and the best move is that of the last first line.
    #[track_caller]
    pub fn check(&self, game: &Game) -> &Self {
        for moves in self.pvs().chain([self.0.last().unwrap().split(' ').skip(1).step_by(2).collect()]) {
            let mut game = game.clone();
            for (ply, text) in moves.into_iter().enumerate() {
                assert!((ply == 0 || game.ending().is_none()) && game.play(text).is_ok(), "{text} in {self:?}");
            }
        }
        assert_eq!(self.field("pv"), self.best());
        assert!(self.0.iter().any(|line| line.contains(" score ") && !line.contains("bound")), "{self:?}");
        self
    }
}
