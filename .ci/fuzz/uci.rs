//! Fuzzes UCI's commands.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| touchmove::fuzz::uci(bytes));
