//! The real program, run as real processes on loopback, each with a profile of its own.

mod commands;
mod crashes;
mod failures;
mod games;
mod profiles;
mod rules;
mod support;
mod table;
