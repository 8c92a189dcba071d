//! What the tests and the conformance runner share: one call of a function, in any mode and on any layout.

mod comparison;
mod invocation;
mod layout;
mod manual;

pub use comparison::Tolerance;
pub use invocation::{Invocation, Mode, Outcome};
pub use layout::Layout;
pub use manual::PAGES;
