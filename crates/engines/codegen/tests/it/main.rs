//! The generator's tests, as one program. Those that run generated code are in the `bezzel` crate.

mod misuse;
mod snapshots;
