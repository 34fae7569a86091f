//! The `croupier` program.

fn main() -> std::process::ExitCode {
    croupier::__main()
}
