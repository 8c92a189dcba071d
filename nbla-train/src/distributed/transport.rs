//! A communicator's exchanges, as MPI's collective operations.
//!
//! MPI moves data only while one of its calls runs. So while sums are under way, a thread asks after them now and then.

use std::ffi::{c_int, c_void};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use mpi::collective::SystemOperation;
use mpi::environment::Universe;
use mpi::ffi;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{AsRaw, Communicator, CommunicatorCollectives, Equivalence, Root};
use nbla_core::{Array, DType, Result, Transport, catch, ensure, error};

/// MPI counts in a C `int`, so longer messages go in pieces of this many elements.
const PIECE: usize = 1 << 28;
/// How long the thread leaves the core to the backward pass between two tests.
const PAUSE: Duration = Duration::from_micros(200);

pub(super) struct Mpi {
    rank: usize,
    size: usize,
    library: Arc<Library>,
}

/// MPI allows one call at a time, so each is made under this lock.
struct Library {
    /// `None` once the job has ended.
    state: Mutex<Option<State>>,
    changed: Condvar,
}

struct State {
    foreground: SimpleCommunicator,
    /// For the sums alone, so that their order among the other calls may differ between ranks.
    background: SimpleCommunicator,
    /// The terms and the result of each. MPI uses their memory while any request is left.
    sums: Vec<[Array; 2]>,
    requests: Vec<ffi::MPI_Request>,
}

// SAFETY: MPI's handles are valid on any thread at the level `Serialized`, which the job has checked.
unsafe impl Send for State {}

impl Mpi {
    pub fn start(universe: &Universe) -> Result<Self> {
        let world = universe.world();
        let (foreground, background) = (world.duplicate(), world.duplicate());
        let state = Mutex::new(Some(State { foreground, background, sums: Vec::new(), requests: Vec::new() }));
        let library = Arc::new(Library { state, changed: Condvar::new() });
        // The thread's handle also keeps the state alive, so nothing that MPI may be using is freed after a failure.
        let watched = library.clone();
        let thread = thread::Builder::new().name("nbla-mpi".into()).spawn(move || watched.keep_moving());
        thread.map_err(|cause| error!(cause => "cannot start a thread for MPI"))?;
        Ok(Self { rank: world.rank() as usize, size: world.size() as usize, library })
    }

    /// Frees what MPI holds for this transport, and makes any later call an error.
    pub fn stop(&self) -> Result<()> {
        let mut state = self.library.lock();
        ensure!(state.as_ref().is_none_or(|state| state.sums.is_empty()), "an update failed part of the way");
        *state = None;
        self.library.changed.notify_one();
        Ok(())
    }

    fn with<T>(&self, call: impl FnOnce(&mut State) -> T) -> Result<T> {
        let mut state = self.library.lock();
        let state = state.as_mut().ok_or_else(|| error!("the ranks have parted, since `distributed::run` returned"))?;
        catch(|| call(state))
    }
}

impl Library {
    fn lock(&self) -> MutexGuard<'_, Option<State>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep_moving(&self) {
        loop {
            let is_idle = |state: &mut Option<State>| state.as_ref().is_some_and(|state| state.requests.is_empty());
            let mut guard = self.changed.wait_while(self.lock(), is_idle).unwrap_or_else(PoisonError::into_inner);
            let Some(state) = &mut *guard else { return };
            state.requests.retain_mut(|request| {
                let mut done = 0;
                // SAFETY: the request is active, and is dropped as soon as MPI has freed it.
                unsafe { ffi::MPI_Test(request, &mut done, ffi::RSMPI_STATUS_IGNORE) };
                done == 0
            });
            drop(guard);
            thread::sleep(PAUSE);
        }
    }
}

impl State {
    fn sum<T: Equivalence>(&self, terms: &[T], total: &mut [T]) {
        for (terms, total) in terms.chunks(PIECE).zip(total.chunks_mut(PIECE)) {
            self.foreground.all_reduce_into(terms, total, SystemOperation::sum());
        }
    }

    /// # Safety
    /// Both slices must stay where they are, and otherwise unused, until no request is left.
    unsafe fn start_sum<T: Equivalence>(&mut self, terms: &[T], total: &mut [T]) {
        for (terms, total) in terms.chunks(PIECE).zip(total.chunks_mut(PIECE)) {
            let (datatype, operation) = (T::equivalent_datatype(), SystemOperation::sum());
            let (from, to) = (terms.as_ptr().cast::<c_void>(), total.as_mut_ptr().cast::<c_void>());
            let (count, ranks) = (terms.len().min(total.len()) as c_int, self.background.as_raw());
            // SAFETY: both have `count` elements of the datatype, and the caller keeps them.
            self.requests.push(unsafe {
                let mut request = ffi::RSMPI_REQUEST_NULL;
                ffi::MPI_Iallreduce(from, to, count, datatype.as_raw(), operation.as_raw(), ranks, &mut request);
                request
            });
        }
    }
}

fn zeros_like(array: &Array) -> Array {
    Array::filled(array.shape(), 0.0, array.dtype())
}

impl Transport for Mpi {
    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn all_gather(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        let len = bytes.len() * self.size;
        ensure!(c_int::try_from(len).is_ok(), "the ranks can gather at most 2 GiB at a time, not {len} bytes");
        let mut all = vec![0; len];
        self.with(|state| state.foreground.all_gather_into(bytes, &mut all[..]))?;
        Ok(all)
    }

    fn broadcast(&self, root: usize, bytes: &mut [u8]) -> Result<()> {
        self.with(|state| {
            let root = state.foreground.process_at_rank(root as c_int);
            bytes.chunks_mut(PIECE).for_each(|piece| root.broadcast_into(piece));
        })
    }

    fn sum(&self, terms: &Array) -> Result<Array> {
        self.with(|state| {
            let mut total = zeros_like(terms);
            match terms.dtype() {
                DType::F64 => state.sum::<f64>(&terms.to_slice(), total.as_mut_slice()),
                _ => state.sum::<f32>(&terms.to_slice(), total.as_mut_slice()),
            }
            total
        })
    }

    fn start_sum(&self, terms: Array) -> Result<()> {
        self.with(|state| {
            let (terms, mut total) = (terms.contiguous(), zeros_like(&terms));
            // SAFETY: the slice of a contiguous array is its own memory, which does not move with the handle. `sums`
            // keeps a handle to the terms, so nothing writes them, and the only one to the total.
            unsafe {
                match terms.dtype() {
                    DType::F64 => state.start_sum::<f64>(&terms.to_slice(), total.as_mut_slice()),
                    _ => state.start_sum::<f32>(&terms.to_slice(), total.as_mut_slice()),
                }
            }
            state.sums.push([terms, total]);
        })?;
        self.library.changed.notify_one();
        Ok(())
    }

    fn finish_sums(&self) -> Result<Vec<Array>> {
        self.with(|state| {
            for mut request in state.requests.drain(..) {
                // SAFETY: the request is active, and is not used again.
                unsafe { ffi::MPI_Wait(&mut request, ffi::RSMPI_STATUS_IGNORE) };
            }
            state.sums.drain(..).map(|[_, total]| total).collect()
        })
    }
}
