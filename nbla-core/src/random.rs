//! Random state: a seed and a counter.
//!
//! Each random function takes one count when it runs, from the process's stream or, within [`with_seed`], the thread's.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use nbla_cpu::random::threefry;
pub use rand;
use rand::rand_core::utils::fill_bytes_via_next_word;

use crate::engine::{Draws, Mode, Shared, refuse_in_static_step};
use crate::{Array, OrRaise, formula, lock, primitives};

/// A counter-based generator (Threefry-2x32). It implements `rand`'s traits, and its two numbers are its whole state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    /// Chooses the sequence.
    pub seed: u64,
    /// The position in it.
    pub counter: u64,
}

impl Stream {
    /// The start of the sequence of `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, counter: 0 }
    }

    /// An independent stream that depends only on this one's seed and on `index`, such as an epoch.
    pub fn child(&self, index: u64) -> Self {
        Self::new(threefry(!self.seed, index))
    }

    /// Takes one count, and gives an independent stream for it.
    pub fn fork(&mut self) -> Self {
        Self::new(self.next())
    }

    /// An `f32` array that is uniform on `[0, 1)`.
    #[track_caller]
    pub fn uniform(&mut self, shape: &[usize]) -> Array {
        primitives::uniform(crate::Device::CPU, self.next(), shape)
    }

    /// A standard normal `f32` array, by the Box-Muller transform.
    #[track_caller]
    pub fn normal(&mut self, shape: &[usize]) -> Array {
        let transform = formula!(|[u, v]| [((-u + 1.0).ln() * -2.0).abs().sqrt() * (v * std::f64::consts::TAU).cos()]);
        let [normal] = primitives::map(transform, [self.uniform(shape), self.uniform(shape)]);
        normal
    }

    fn next(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(1);
        threefry(self.seed, self.counter)
    }
}

impl rand::TryRng for Stream {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next() as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.next())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

/// `None` until it is seeded or first used.
static PROCESS: Mutex<Option<Stream>> = Mutex::new(None);

#[track_caller]
fn with_current<T>(body: impl FnOnce(&mut Stream) -> T) -> T {
    if Mode::current().draws != Draws::Now {
        refuse_in_static_step("a use of the random state, other than by a random function or within `with_seed`")
            .or_raise();
    }
    match Shared::read(|shared| shared.stream.clone()) {
        Some(stream) => body(&mut lock(&stream)),
        None => body(lock(&PROCESS).get_or_insert_with(|| Stream::new(rand::random()))),
    }
}

/// Seeds the current stream. Without this, the seed comes from the system.
#[track_caller]
pub fn seed(seed: u64) {
    set_state(Stream::new(seed));
}

/// The current stream's state, as a checkpoint stores it.
#[track_caller]
pub fn state() -> Stream {
    with_current(|stream| *stream)
}

/// Restores a [`state`].
#[track_caller]
pub fn set_state(state: Stream) {
    with_current(|stream| *stream = state);
}

/// Takes one count from the current stream, and gives an independent stream for it.
#[track_caller]
pub fn fork() -> Stream {
    with_current(Stream::fork)
}

/// Runs `body` with a stream of this thread's own, so that it neither depends on the process's stream nor moves it.
pub fn with_seed<T>(seed: u64, body: impl FnOnce() -> T) -> T {
    let mode = Mode::current();
    let body = || if mode.draws == Draws::WhenRun { body() } else { Mode { draws: Draws::Now, ..mode }.scope(body) };
    Shared::scope(|shared| shared.stream = Some(Arc::new(Mutex::new(Stream::new(seed)))), body)
}
