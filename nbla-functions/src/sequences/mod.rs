//! Functions of sequences.

mod attention;
mod cells;
mod packing;
mod recurrent;
