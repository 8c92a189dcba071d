//! Shares a kernel's tasks between the calling thread and rayon workers.
//!
//! A training step is hundreds of short kernels, and a fork and join from outside a rayon pool costs more than many
//! of them. So a worker that has helped stays for a moment and watches for the next job. The caller works too, and
//! waits only for tasks that a worker has begun. It never runs foreign tasks, so its thread-local scopes cannot leak.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};
use std::time::{Duration, Instant};

use smallvec::SmallVec;

/// How long a worker watches for another job before it goes back to sleep.
const WATCH_TIME: Duration = Duration::from_micros(500);

static THREADS: AtomicUsize = AtomicUsize::new(0);
/// Locked by the caller whose job is on offer. Other callers meanwhile work alone.
static WORKERS: Mutex<Option<Workers>> = Mutex::new(None);

/// Sets how many threads a kernel may use, the caller included. Zero means one per core, which is the default.
pub fn set_threads(count: usize) {
    THREADS.store(count, Relaxed);
}

/// How many threads a kernel may use: the count set, else `NBLA_THREADS`, else one per core.
pub fn threads() -> usize {
    static DEFAULT: OnceLock<usize> = OnceLock::new();
    match THREADS.load(Relaxed) {
        0 => *DEFAULT.get_or_init(|| match std::env::var("NBLA_THREADS").map(|text| text.parse()) {
            Ok(Ok(count @ 1..)) => count,
            Ok(Err(_)) => panic!("NBLA_THREADS must be a whole number"),
            _ => std::thread::available_parallelism().map_or(1, usize::from),
        }),
        count => count,
    }
}

/// Runs `work` for each task number. Neighbouring tasks tend to run on one thread, the same from call to call.
pub fn for_each(tasks: usize, work: impl Fn(usize) + Sync) {
    for_each_with(tasks, || (), |(), task| work(task));
}

/// Like [`for_each`], with a state that each thread makes once and keeps between its tasks.
pub fn for_each_with<S>(tasks: usize, state: impl Fn() -> S + Sync, work: impl Fn(&mut S, usize) + Sync) {
    share(tasks, &|claims| {
        let mut kept = None;
        for task in claims {
            work(kept.get_or_insert_with(&state), task);
        }
    });
}

/// Runs `work` on each run of `size` elements, with the run's number.
pub fn for_each_chunk<T: Send>(data: &mut [T], size: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    let (len, start) = (data.len(), Shared::new(data));
    for_each(len.div_ceil(size), |task| {
        let first = task * size;
        // SAFETY: the runs are within `data` and disjoint, and each task runs once.
        work(task, unsafe { start.part(first, size.min(len - first)) });
    });
}

/// An output of which each task writes its own part.
#[derive(Clone, Copy)]
pub(crate) struct Shared<T>(*mut [T]);

// SAFETY: this only carries an address. Whoever writes through it shows that the tasks' parts are disjoint.
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T> Shared<T> {
    pub(crate) fn new(data: &mut [T]) -> Self {
        Self(data)
    }

    /// An input, for lists that mix inputs and outputs. It must not be written through.
    pub(crate) fn read_only(data: &[T]) -> Self {
        Self(std::ptr::from_ref(data).cast_mut())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn at(&self, index: usize) -> *mut T {
        debug_assert!(index <= self.len(), "element {index} of {}", self.len());
        self.0.cast::<T>().wrapping_add(index)
    }

    /// The elements from `index` on.
    pub(crate) fn from(&self, index: usize) -> Self {
        Self(std::ptr::slice_from_raw_parts_mut(self.at(index), self.len() - index))
    }

    /// # Safety
    /// Nothing else may use these elements while the slice lives, and the data must outlive it.
    pub(crate) unsafe fn part<'a>(&self, start: usize, len: usize) -> &'a mut [T] {
        assert!(start <= self.len() && len <= self.len() - start);
        // SAFETY: the elements exist, and the caller promises the rest.
        unsafe { std::slice::from_raw_parts_mut(self.at(start), len) }
    }
}

type Work<'a> = dyn Fn(&mut dyn Iterator<Item = usize>) + Sync + 'a;

/// Keeps a value in a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Padded<T>(T);

struct Job<'a> {
    work: &'a Work<'a>,
    tasks: usize,
    /// The tasks are cut into one range per thread. These count the claims on each.
    claimed: SmallVec<[Padded<AtomicUsize>; 4]>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Job<'_> {
    /// Works through the range of `thread`, and then through what is left of the others.
    fn take_part(&self, thread: usize) {
        let threads = self.claimed.len();
        let mut claims = (thread..thread + threads).map(|range| range % threads).flat_map(|range| {
            let (start, end) = (self.tasks * range / threads, self.tasks * (range + 1) / threads);
            let claim = move || Some(start + self.claimed[range].0.fetch_add(1, Relaxed)).filter(|&task| task < end);
            std::iter::from_fn(claim)
        });
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| (self.work)(&mut claims))) {
            *self.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(payload);
        }
    }
}

/// Where the caller meets one worker.
#[derive(Default)]
struct Mailbox {
    /// A job on offer, or null. The worker takes it by swapping in null.
    offer: AtomicPtr<Job<'static>>,
    finished: AtomicBool,
    watched: AtomicBool,
}

impl Mailbox {
    fn watch(&self, thread: usize) {
        let (mut since, mut waits) = (Instant::now(), 0);
        while waits < SPINS || since.elapsed() < WATCH_TIME {
            if self.offer.load(Relaxed).is_null() {
                pause(&mut waits);
                continue;
            }
            // SAFETY: a caller whose offer was taken keeps the job alive until `finished` is set.
            if let Some(job) = unsafe { self.offer.swap(std::ptr::null_mut(), SeqCst).as_ref() } {
                job.take_part(thread);
                self.finished.store(true, SeqCst);
            }
            (since, waits) = (Instant::now(), 0);
        }
        self.watched.store(false, SeqCst);
    }
}

const SPINS: u32 = 200;

/// Spins at first, then lets other processes have the core.
fn pause(waits: &mut u32) {
    *waits = waits.saturating_add(1);
    if *waits < SPINS { std::hint::spin_loop() } else { std::thread::yield_now() }
}

struct Workers {
    pool: rayon::ThreadPool,
    mailboxes: Vec<Arc<Padded<Mailbox>>>,
}

impl Workers {
    fn new(workers: usize) -> Option<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(workers).thread_name(|i| format!("nbla-{i}")).build();
        Some(Self { pool: pool.ok()?, mailboxes: (0..workers).map(|_| Arc::default()).collect() })
    }

    fn run(&self, job: &Job) {
        let mailboxes = &self.mailboxes[..job.claimed.len() - 1];
        for (index, mailbox) in mailboxes.iter().enumerate() {
            mailbox.0.offer.store(std::ptr::from_ref(job).cast_mut().cast(), SeqCst);
            if !mailbox.0.watched.swap(true, SeqCst) {
                let mailbox = Arc::clone(mailbox);
                self.pool.spawn(move || mailbox.0.watch(index + 1));
            }
        }
        job.take_part(0);
        for mailbox in mailboxes {
            let (taken, mut waits) = (mailbox.0.offer.swap(std::ptr::null_mut(), SeqCst).is_null(), 0);
            if taken {
                while !mailbox.0.finished.load(SeqCst) {
                    pause(&mut waits);
                }
                mailbox.0.finished.store(false, Relaxed);
            }
        }
    }
}

fn share(tasks: usize, work: &Work) {
    let alone = || work(&mut (0..tasks));
    if tasks < 2 {
        return alone();
    }
    warn_if_unoptimised();
    let workers = threads() - 1;
    let mut pool = match WORKERS.try_lock() {
        _ if workers == 0 => return alone(),
        Ok(pool) => pool,
        Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
        Err(TryLockError::WouldBlock) => return alone(),
    };
    if pool.as_ref().is_none_or(|pool| pool.mailboxes.len() != workers) {
        *pool = Workers::new(workers);
    }
    let Some(present) = pool.as_ref() else { return alone() };
    let claimed = (0..tasks.min(workers + 1)).map(|_| Padded::default()).collect();
    let job = Job { work, tasks, claimed, panic: Mutex::new(None) };
    present.run(&job);
    drop(pool);
    if let Some(payload) = job.panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
        panic::resume_unwind(payload);
    }
}

fn warn_if_unoptimised() {
    static WARNING: std::sync::Once = std::sync::Once::new();
    if cfg!(unoptimised) {
        WARNING.call_once(|| {
            eprintln!(
                "nbla: the kernels were built without optimisation and are about 100 times slower. Use `--release`, \
                 or add `[profile.dev.package.\"*\"] opt-level = 3` to Cargo.toml."
            );
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_task_runs_once_from_many_callers_at_once() {
        let call = |tasks| {
            let runs: Vec<_> = (0..tasks).map(|_| AtomicUsize::new(0)).collect();
            for_each(tasks, |task| for_each(2, |_| _ = runs[task].fetch_add(1, Relaxed)));
            assert!(runs.iter().all(|count| count.load(Relaxed) == 2));
        };
        std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| (0..2000).for_each(|i| call(i % 40)))));
    }

    #[test]
    fn a_panic_in_a_task_reaches_the_caller() {
        let payload = panic::catch_unwind(|| for_each(64, |task| assert_ne!(task, 63))).unwrap_err();
        assert!(payload.downcast_ref::<String>().unwrap().contains("63"));
    }
}
