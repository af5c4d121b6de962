//! Every record reader. A run keeps to the reader that its seed files belong to, more or less.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| qiyou::measure::exercise(bytes));
