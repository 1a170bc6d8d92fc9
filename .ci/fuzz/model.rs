//! Fuzzes the model loaders.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| touchmove::fuzz::model(bytes));
