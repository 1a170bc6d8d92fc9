//! Fuzzes the PGN reader and writer.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| touchmove::fuzz::pgn(bytes));
