//! The real program, run as real processes on loopback, each with a profile of its own.

mod commands;
mod crashes;
mod failures;
mod games;
mod profiles;
mod support;
mod table;
