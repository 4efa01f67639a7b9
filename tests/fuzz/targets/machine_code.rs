#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| locobas_fuzz::machine_code(bytes));
