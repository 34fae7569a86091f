//! The `croupier` program.

fn main() -> std::process::ExitCode {
    std::process::ExitCode::from(croupier::__main(std::env::args_os().collect()))
}
