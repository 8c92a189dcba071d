//! The processes that train one model together, and what they exchange.
//!
//! Every collective call starts with an exchange of fixed size that names it. So ranks that have fallen out of step get
//! an error that says where each of them is, where bare MPI would hang or mix up their data.

mod arrays;
mod launcher;
mod transport;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

pub use launcher::launched_ranks;
pub use transport::Transport;

use crate::engine::Shared;
use crate::{Result, ensure, error, random, refuse_in_static_step};

/// The bytes of a call's name that are exchanged.
const NAME: usize = 40;
/// A message of up to this many bytes travels with the name and its length, and needs no second exchange.
const INLINE: usize = 80;

/// A handle to the ranks that train together. In a single process there is one, and every call returns at once.
///
/// A *collective* call must be made by every rank, in the same order. Otherwise it is an error.
///
/// ```
/// let world = nbla_core::Communicator::current();
/// assert_eq!((world.rank(), world.size()), (0, 1));
/// assert_eq!(world.mean(2.5)?, 2.5);
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Communicator {
    group: Option<Arc<Group>>,
    /// What errors call the exchanges of this handle, in place of their own names.
    purpose: Option<&'static str>,
}

struct Group {
    transport: Arc<dyn Transport>,
    sums_in_progress: AtomicUsize,
    calls: AtomicU64,
    bytes: AtomicU64,
}

/// What a rank has asked of its [`Transport`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// The number of exchanges.
    pub calls: u64,
    /// The bytes that it put into them.
    pub bytes: u64,
}

/// Runs `body` as if this process were the only one, so that nothing in it waits for other ranks.
pub fn alone<T>(body: impl FnOnce() -> T) -> T {
    Communicator::default().scope(body)
}

impl Communicator {
    /// The ranks that `transport` connects.
    pub fn new(transport: Arc<dyn Transport>) -> Self {
        let group = Group { transport, sums_in_progress: 0.into(), calls: 0.into(), bytes: 0.into() };
        Self { group: (group.transport.size() > 1).then(|| Arc::new(group)), purpose: None }
    }

    /// The communicator of this thread's innermost [`scope`](Self::scope), or else that of a single process.
    pub fn current() -> Self {
        Shared::read(|shared| shared.communicator.clone()).unwrap_or_default()
    }

    /// Like [`current`](Self::current), but an error if this is one of several ranks and has not joined the others.
    pub fn joined() -> Result<Self> {
        let current = Shared::read(|shared| shared.communicator.clone());
        ensure!(
            current.is_some() || launched_ranks() == 1,
            Ranks: "this is one of {} processes that `mpirun` or `srun` started, and each would train a copy of its own; call \
             this within `nbla::distributed::run` and on its thread, or set NBLA_INDEPENDENT=1 if that is intended",
            launched_ranks()
        );
        Ok(current.unwrap_or_default())
    }

    /// Runs `body` with this as the thread's [`current`](Self::current) communicator.
    pub fn scope<T>(&self, body: impl FnOnce() -> T) -> T {
        Shared::scope(|shared| shared.communicator = Some(self.clone()), body)
    }

    /// A handle whose collective calls match only those that other ranks make for the same `purpose`, which errors name.
    #[must_use]
    pub fn during(&self, purpose: &'static str) -> Self {
        Self { group: self.group.clone(), purpose: Some(purpose) }
    }

    /// This process's number, from 0.
    pub fn rank(&self) -> usize {
        self.group.as_ref().map_or(0, |group| group.transport.rank())
    }

    /// The number of ranks.
    pub fn size(&self) -> usize {
        self.group.as_ref().map_or(1, |group| group.transport.size())
    }

    /// What this rank has exchanged so far.
    pub fn traffic(&self) -> Traffic {
        let read = |group: &Arc<Group>| Traffic { calls: group.calls.load(Relaxed), bytes: group.bytes.load(Relaxed) };
        self.group.as_ref().map(read).unwrap_or_default()
    }

    /// Waits until every rank has come this far. Collective.
    pub fn barrier(&self) -> Result<()> {
        self.gather("barrier", &[]).map(drop)
    }

    /// Every rank's `bytes`, which may differ in length, in the order of the ranks. Collective.
    pub fn all_gather_bytes(&self, bytes: &[u8]) -> Result<Vec<Vec<u8>>> {
        self.gather("all_gather_bytes", bytes)
    }

    /// Every rank's `N` numbers, in the order of the ranks. Collective.
    pub fn all_gather_numbers<T: bytemuck::Pod, const N: usize>(&self, numbers: [T; N]) -> Result<Vec<[T; N]>> {
        let read = |bytes: Vec<u8>| {
            ensure!(bytes.len() == size_of_val(&numbers), Ranks: "the ranks gave different counts of numbers");
            let size = size_of::<T>();
            Ok(std::array::from_fn(|index| bytemuck::pod_read_unaligned(&bytes[index * size..][..size])))
        };
        self.gather("all_gather_numbers", bytemuck::cast_slice(&numbers))?.into_iter().map(read).collect()
    }

    /// The mean of the ranks' values, which is exact if they are equal. Collective.
    pub fn mean(&self, value: f64) -> Result<f64> {
        let values = self.named("mean").all_gather_numbers([value])?.into_flattened();
        let equal = values.iter().all(|other| other.to_bits() == value.to_bits());
        Ok(if equal { value } else { values.iter().sum::<f64>() / values.len() as f64 })
    }

    /// A seed from rank 0's random state. Each rank's state moves on by one count. Collective.
    pub fn shared_seed(&self) -> Result<u64> {
        Ok(self.named("shared_seed").all_gather_numbers([random::fork().seed])?[0][0])
    }

    /// Runs `body` on rank 0, [`alone`], while the others wait. They get `None`, or its error. Collective.
    pub fn on_first_rank<T>(&self, body: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let mut result = None;
        let keep = |value| {
            result = Some(value);
            Vec::new()
        };
        self.named("on_first_rank").bytes_of_first_rank(|| body().map(keep))?;
        Ok(result)
    }

    /// Runs `body` on rank 0, [`alone`], and gives every rank its bytes or its error. Collective.
    pub fn bytes_of_first_rank(&self, body: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let this = self.named("bytes_of_first_rank");
        let own = if self.rank() == 0 { alone(body) } else { Ok(Vec::new()) };
        let failure = own.as_ref().err().map(|cause| format!("on rank 0: {cause}")).unwrap_or_default();
        let failure = this.spread(0, failure.into_bytes());
        let (own, failure) = (own?, failure?);
        if failure.is_empty() {
            this.spread(0, own)
        } else {
            Err(error!(Ranks: "{}", String::from_utf8_lossy(&failure)))
        }
    }

    /// A handle for a call that is made of others, unless its caller has given the purpose.
    fn named(&self, name: &'static str) -> Self {
        self.during(self.purpose.unwrap_or(name))
    }

    /// The transport, for one exchange of so many bytes.
    fn transport_for(&self, bytes: usize) -> Option<&dyn Transport> {
        let group = self.group.as_ref()?;
        group.calls.fetch_add(1, Relaxed);
        group.bytes.fetch_add(bytes as u64, Relaxed);
        Some(&*group.transport)
    }

    /// Checks that every rank is at this call, and gives the length and the start of each one's message.
    fn announce(&self, name: &str, bytes: &[u8]) -> Result<Vec<(usize, Vec<u8>)>> {
        refuse_in_static_step("an exchange between ranks")?;
        let start = &bytes[..bytes.len().min(INLINE)];
        let mut header = [0; NAME + 8 + INLINE];
        let Some(transport) = self.transport_for(header.len()) else { return Ok(vec![(bytes.len(), start.into())]) };
        header.iter_mut().zip(self.purpose.unwrap_or(name).bytes().take(NAME)).for_each(|(place, byte)| *place = byte);
        header[NAME..][..8].copy_from_slice(&(bytes.len() as u64).to_le_bytes());
        header[NAME + 8..][..start.len()].copy_from_slice(start);
        let headers = transport.all_gather(&header)?;
        let headers = Vec::from_iter(headers.chunks(header.len()));
        if let Some(other) = headers.iter().position(|header| header[..NAME] != headers[0][..NAME]) {
            let [first, second] = [0, other].map(|rank| String::from_utf8_lossy(&headers[rank][..NAME]));
            return Err(error!(
                Ranks: "the ranks are out of step: rank 0 is at `{}`, but rank {other} is at `{}`; every rank must make the \
                 same collective calls, so put the work of one rank within `alone` or `on_first_rank`",
                first.trim_end_matches('\0'),
                second.trim_end_matches('\0')
            ));
        }
        let read = |header: &[u8]| {
            let len = u64::from_le(bytemuck::pod_read_unaligned(&header[NAME..][..8])) as usize;
            (len, header[NAME + 8..][..len.min(INLINE)].to_vec())
        };
        Ok(headers.into_iter().map(read).collect())
    }

    fn gather(&self, name: &str, bytes: &[u8]) -> Result<Vec<Vec<u8>>> {
        let (lens, starts): (Vec<_>, Vec<_>) = self.announce(name, bytes)?.into_iter().unzip();
        let longest = lens.iter().copied().max().unwrap_or(0);
        if longest <= INLINE {
            return Ok(starts);
        }
        let mut padded = bytes.to_vec();
        padded.resize(longest, 0);
        let Some(transport) = self.transport_for(longest) else { return Ok(vec![padded]) };
        Ok(transport.all_gather(&padded)?.chunks(longest).zip(lens).map(|(part, len)| part[..len].to_vec()).collect())
    }

    /// The `bytes` of the rank `root`.
    fn spread(&self, root: usize, mut bytes: Vec<u8>) -> Result<Vec<u8>> {
        let (len, start) = self.announce("broadcast", &bytes)?.swap_remove(root);
        if len <= INLINE {
            return Ok(start);
        }
        bytes.resize(len, 0);
        self.transport_for(len).map_or(Ok(()), |transport| transport.broadcast(root, &mut bytes))?;
        Ok(bytes)
    }
}

impl fmt::Debug for Communicator {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Communicator(rank {} of {})", self.rank(), self.size())
    }
}
