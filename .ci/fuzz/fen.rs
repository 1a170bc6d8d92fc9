//! Fuzzes the FEN reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| touchmove::fuzz::fen(bytes));
