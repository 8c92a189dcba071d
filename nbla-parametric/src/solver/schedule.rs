//! Learning-rate schedules.

use std::f64::consts::PI;
use std::fmt;
use std::sync::Arc;

/// A factor on the learning rate, as a function of the number `i` of updates made so far.
///
/// ```
/// use nbla_parametric::Schedule;
///
/// let schedule = Schedule::cosine(1000).linear_warmup(100);
/// assert_eq!(schedule.factor(0), 0.01);
/// assert_eq!(schedule.factor(1000), 0.0);
/// ```
#[derive(Clone)]
pub struct Schedule(Arc<dyn Fn(u64) -> f64 + Send + Sync>);

impl Schedule {
    /// A schedule of your own.
    pub fn new(factor: impl Fn(u64) -> f64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(factor))
    }

    /// Always 1.
    pub fn constant() -> Self {
        Self::new(|_| 1.0)
    }

    /// `(1 - i / steps)^power`, and 0 after `steps`.
    pub fn polynomial(steps: u64, power: f64) -> Self {
        Self::new(move |i| (1.0 - progress(i, steps)).powf(power))
    }

    /// `(1 + cos(π i / steps)) / 2`, and 0 after `steps`.
    pub fn cosine(steps: u64) -> Self {
        Self::new(move |i| (1.0 + (PI * progress(i, steps)).cos()) / 2.0)
    }

    /// Multiplies by `gamma` after every `interval` updates.
    ///
    /// # Panics
    /// If `interval` is zero.
    #[track_caller]
    pub fn exponential(gamma: f64, interval: u64) -> Self {
        assert!(interval > 0, "the interval of an exponential schedule must be at least 1");
        Self::new(move |i| gamma.powf((i / interval) as f64))
    }

    /// Multiplies by `gamma` at each of the `milestones`.
    pub fn step(gamma: f64, milestones: impl Into<Vec<u64>>) -> Self {
        let milestones = milestones.into();
        Self::new(move |i| milestones.iter().filter(|&&milestone| milestone <= i).map(|_| gamma).product())
    }

    /// This schedule, times `(i + 1) / steps` during the first `steps` updates.
    #[must_use]
    pub fn linear_warmup(self, steps: u64) -> Self {
        Self::new(move |i| self.factor(i) * progress(i.saturating_add(1), steps))
    }

    /// The factor after `updates` updates.
    pub fn factor(&self, updates: u64) -> f64 {
        (self.0)(updates)
    }
}

fn progress(done: u64, steps: u64) -> f64 {
    if done < steps { done as f64 / steps as f64 } else { 1.0 }
}

impl Default for Schedule {
    fn default() -> Self {
        Self::constant()
    }
}

impl fmt::Debug for Schedule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Schedule").finish_non_exhaustive()
    }
}
