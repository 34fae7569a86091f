#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| croupier::properties::game_logs(data));
