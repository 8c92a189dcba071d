//! Functions of sequences.

mod attention;
mod packing;
mod recurrent;
