//! The `locobas` command.

fn main() -> std::process::ExitCode {
    locobas::main()
}
