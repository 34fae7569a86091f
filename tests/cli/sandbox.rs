//! Runs the program in a folder of its own, and has the inputs that several modules use.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_croupier");
pub const EULER_EXAMPLE: &str = "6,X,X,(vCC),(vI),X,X,X,(hH),B,O,(vCA),(vJE),X,(hFE,vD),O,O,O,O,\
    (hA),O,I,(hJC,vB),O,O,(hJC),H,O,O,O,X,X,X,(hJE),O,O,X";
/// One small puzzle in three formats.
pub const SMALL_LINE: &str = "3,X,(v17),(v8),(h16),O,O,(h9),O,O";
pub const SMALL_GRID: &str = "\\ 17\\ 8\\\n\\16 _ _\n\\9 _ _";
pub const SMALL_LINK: &str = "https://puzz.link/p?kakuro/2/2/nh8g9";
/// A puzzle with several solutions.
pub const LOOSE_LINE: &str = "3,X,(v4),(v6),(h5),O,O,(h5),O,O";

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// A file of the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs the program with these words on standard input.
pub fn croupier(args: &str, input: impl AsRef<[u8]>) -> Ran {
    Sandbox::new().pipe(args, input)
}

/// Scores a file of the public data sets, which lie beside the repository.
pub fn on_shared(args: &str, file: &str) -> Ran {
    croupier(args, fs::read(repo("../shared").join(file)).unwrap())
}

/// A file of `rows` poker hands, each with its number.
pub fn numbered_hands(rows: usize) -> String {
    let hands = ["2h2d5c9sKd", "TdJdKdAdQd", "7c8c9hTsJs"];
    let lines = (0..rows).map(|id| format!("{id},{}\n", hands[id % 3]));
    "id,hand\n".to_owned() + &lines.collect::<String>()
}

/// More rows of `usual` than are sampled, and then the `last`.
pub fn late(header: &str, usual: &str, last: &str) -> String {
    format!("{header}\n{}{last}\n", format!("{usual}\n").repeat(1100))
}

pub fn column(text: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let at = reader
        .headers()
        .unwrap()
        .iter()
        .position(|header| header == name);
    let at = at.unwrap_or_else(|| panic!("no column {name} in {text:.300}"));
    reader
        .records()
        .map(|row| row.unwrap()[at].to_owned())
        .collect()
}

/// `file state` for each row of the summary of a `run`.
pub fn states(sandbox: &Sandbox) -> Vec<String> {
    let summary = sandbox.read("outputs/summary.csv");
    let rows = column(&summary, "file")
        .into_iter()
        .zip(column(&summary, "state"));
    rows.map(|(file, state)| format!("{file} {state}"))
        .collect()
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn totals(&self, name: &str) -> BTreeMap<String, u128> {
        let text = self.read(name);
        let values = column(&text, "value")
            .into_iter()
            .map(|value| value.parse().unwrap());
        column(&text, "metric").into_iter().zip(values).collect()
    }

    /// The program with these words, not yet started.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(args.split_whitespace())
            .current_dir(self.path(""));
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &str, input: impl AsRef<[u8]>) -> Ran {
        finish(&mut self.command(args), input.as_ref())
    }

    /// Runs a shell script that finds the program on its path.
    pub fn shell(&self, script: &str) -> Ran {
        finish(self.with_program("bash").args(["-c", script]), b"")
    }

    /// Starts a shell script on a terminal, whose keyboard and screen are the child's input and
    /// output.
    #[cfg(target_os = "linux")]
    pub fn on_terminal(&self, script: &str) -> std::process::Child {
        let mut command = self.with_program("env");
        command.args([
            "--default-signal",
            "SHELL=/bin/bash",
            "script",
            "-qc",
            script,
            "/dev/null",
        ]);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn with_program(&self, name: &str) -> Command {
        let folder = Path::new(PROGRAM).parent().unwrap().display();
        let mut command = Command::new(name);
        command
            .env(
                "PATH",
                format!("{folder}:{}", std::env::var("PATH").unwrap()),
            )
            .current_dir(self.path(""));
        command
    }
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap_or_else(|| panic!("{output:?}")),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.err);
        self
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.err.contains(words),
            "{words:?} is not in {:?}",
            self.err
        );
        self
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        column(&self.out, name)
    }

    /// For each row, its cells in these columns with `gap` between them.
    pub fn joined<const N: usize>(&self, names: [&str; N], gap: &str) -> Vec<String> {
        let columns = names.map(|name| self.column(name));
        let row = |at: usize| columns.each_ref().map(|cells| &*cells[at]).join(gap);
        (0..columns[0].len()).map(row).collect()
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
