//! `locobas` under another name: Cargo builds for a package's tests only the binaries of that package.

fn main() -> std::process::ExitCode {
    locobas::main()
}
