//! Aligned memory, recycled through a pool, since fresh pages cost ten times as much as the pass that fills them.
//!
//! `--cfg exact_buffers` turns rounding and recycling off, so that a sanitizer sees each overrun.

use std::alloc::{self, Layout};
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::Pod;
use memmap2::MmapMut;

const ALIGNMENT: usize = 64;
const HUGE_PAGE: usize = 2 << 20;
/// Requests up to this size live inside the `Buffer` itself.
const INLINE: usize = 64;
/// The pool never holds more idle bytes than this.
const IDLE_LIMIT: usize = 4 << 30;
/// Room for idle blocks beyond an eighth of the peak, so that small programs with changing shapes do not churn.
const IDLE_ALLOWANCE: usize = 16 << 20;

/// The system refused this many bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory(pub usize);

/// The pool's accounts, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// Held by buffers now.
    pub live: usize,
    /// Kept for reuse.
    pub idle: usize,
    /// The most that was live at once, since the start or the last [`release_idle`].
    pub peak: usize,
}

/// The pool's accounts now. Buffers of up to 64 bytes are not counted.
pub fn usage() -> Usage {
    pool().usage
}

/// Returns all idle memory to the system, and restarts the peak.
pub fn release_idle() {
    let mut pool = pool();
    pool.evict_down_to(0);
    pool.usage.peak = pool.usage.live;
}

/// Initialised memory with arbitrary contents.
pub struct Buffer(Memory);

enum Memory {
    Inline([u128; INLINE / 16]),
    /// `None` only while dropping.
    Pooled(Option<Block>),
}

impl Buffer {
    /// At least `bytes` bytes, aligned for any element.
    #[inline]
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        if bytes <= if cfg!(exact_buffers) { 0 } else { INLINE } {
            return Ok(Self(Memory::Inline([0; _])));
        }
        Ok(Self(Memory::Pooled(Some(take(bytes).ok_or(OutOfMemory(bytes))?))))
    }

    /// The whole capacity, as elements.
    #[inline]
    pub fn as_slice<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(match &self.0 {
            Memory::Inline(words) => words,
            // SAFETY: the block owns `size` initialised bytes at an aligned address.
            Memory::Pooled(block) => block.as_ref().map_or(&[][..], |block| unsafe { block.words().as_ref() }),
        })
    }

    /// The whole capacity, as elements to write.
    #[inline]
    pub fn as_mut_slice<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(match &mut self.0 {
            Memory::Inline(words) => words,
            // SAFETY: as in `as_slice`, and `self` is borrowed uniquely.
            Memory::Pooled(block) => block.as_ref().map_or(&mut [][..], |block| unsafe { block.words().as_mut() }),
        })
    }
}

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        if let Memory::Pooled(block) = &mut self.0
            && let Some(block) = block.take()
        {
            give_back(block);
        }
    }
}

/// A kernel's working memory.
pub struct Scratch<T> {
    buffer: Buffer,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Scratch<T> {
    /// Room for `len` elements. A failure unwinds with [`OutOfMemory`], which `nbla-core` turns into its error.
    pub fn new(len: usize) -> Self {
        match Buffer::new(len.saturating_mul(size_of::<T>())) {
            Ok(buffer) => Self { buffer, len, element: PhantomData },
            Err(error) => std::panic::resume_unwind(Box::new(error)),
        }
    }

    /// `len` zeros.
    pub fn zeros(len: usize) -> Self {
        let mut scratch = Self::new(len);
        scratch.fill(T::zeroed());
        scratch
    }
}

impl<T: Pod> Deref for Scratch<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.buffer.as_slice()[..self.len]
    }
}

impl<T: Pod> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.buffer.as_mut_slice()[..self.len]
    }
}

struct Block {
    start: NonNull<u8>,
    size: usize,
    /// When the block last became idle, on the pool's clock.
    idle_since: u64,
    /// Large blocks are mapped, so that they can ask for huge pages.
    mapping: Option<MmapMut>,
}

// SAFETY: a block is the only owner of its memory, like a `Box<[u8]>`.
unsafe impl Send for Block {}
// SAFETY: as for `Send`.
unsafe impl Sync for Block {}

impl Block {
    fn new(size: usize, serial: u64) -> Option<Self> {
        if size < HUGE_PAGE / 8 || cfg!(exact_buffers) {
            // SAFETY: the size is not zero.
            let start = unsafe { alloc::alloc_zeroed(Layout::from_size_align(size, ALIGNMENT).ok()?) };
            return Some(Self { start: NonNull::new(start)?, size, idle_since: 0, mapping: None });
        }
        // Blocks start at different offsets, or arrays that are read side by side would compete for cache sets.
        let stagger = (serial % 61) as usize * 17 * ALIGNMENT;
        let mut mapping = MmapMut::map_anon(size.checked_add(HUGE_PAGE + stagger)?).ok()?;
        let skipped = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        // Only advice: a system without huge pages refuses it, and nothing changes.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise_range(memmap2::Advice::HugePage, skipped, size.next_multiple_of(4096));
        let start = NonNull::new(mapping[skipped + stagger..].as_mut_ptr())?;
        Some(Self { start, size, idle_since: 0, mapping: Some(mapping) })
    }

    fn words(&self) -> NonNull<[u128]> {
        NonNull::slice_from_raw_parts(self.start.cast(), self.size / 16)
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if self.mapping.is_none() {
            // SAFETY: `new` allocated the block with this layout.
            unsafe { alloc::dealloc(self.start.as_ptr(), Layout::from_size_align_unchecked(self.size, ALIGNMENT)) }
        }
    }
}

/// Four size classes to each doubling.
const CLASSES: usize = 4 * usize::BITS as usize;

/// The index and the size of the smallest class that holds `bytes`.
fn class(bytes: usize) -> Option<(usize, usize)> {
    if cfg!(exact_buffers) {
        return Some((0, bytes.checked_next_multiple_of(16)?));
    }
    let shift = (bytes - 1).ilog2() - 2;
    let quarters = ((bytes - 1) >> shift) + 1;
    Some((shift as usize * 4 + quarters - 5, quarters.checked_mul(1 << shift)?))
}

struct Pool {
    /// By class, oldest first.
    idle: [VecDeque<Block>; CLASSES],
    usage: Usage,
    clock: u64,
}

fn pool() -> MutexGuard<'static, Pool> {
    static POOL: Mutex<Pool> =
        Mutex::new(Pool { idle: [const { VecDeque::new() }; _], usage: Usage { live: 0, idle: 0, peak: 0 }, clock: 0 });
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    /// Frees the blocks that have been idle for longest.
    fn evict_down_to(&mut self, bytes: usize) {
        while self.usage.idle > bytes {
            let oldest = self.idle.iter_mut().min_by_key(|blocks| blocks.front().map_or(u64::MAX, |b| b.idle_since));
            self.usage.idle -= oldest.and_then(VecDeque::pop_front).expect("idle bytes are in blocks").size;
        }
    }
}

fn take(bytes: usize) -> Option<Block> {
    let (index, size) = class(bytes)?;
    let mut pool = pool();
    pool.clock += 1;
    let live = pool.usage.live.checked_add(size)?;
    let peak = pool.usage.peak.max(live);
    let allowed = peak - live + peak / 8 + IDLE_ALLOWANCE;
    // A block of up to twice the size is better than freeing one to make room, as changing shapes would at every step.
    // One that is half as large again is better than growing, as an evaluation's other batch size would.
    let classes = if pool.usage.idle > allowed { 5 } else { 3 };
    let block = if let Some(block) = pool.idle[index..].iter_mut().take(classes).find_map(VecDeque::pop_back) {
        pool.usage.idle -= block.size;
        block
    } else {
        pool.evict_down_to(allowed);
        Block::new(size, pool.clock).or_else(|| {
            pool.evict_down_to(0);
            Block::new(size, pool.clock)
        })?
    };
    pool.usage.live += block.size;
    pool.usage.peak = pool.usage.peak.max(pool.usage.live);
    Some(block)
}

fn give_back(mut block: Block) {
    let (index, size) = class(block.size).expect("a block has the size of a class");
    let mut pool = pool();
    block.idle_since = pool.clock;
    pool.idle[index].push_back(block);
    pool.usage.live -= size;
    pool.usage.idle += size;
    pool.evict_down_to(if cfg!(exact_buffers) { 0 } else { IDLE_LIMIT });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_holds_its_requests_and_wastes_under_a_quarter() {
        for bytes in (INLINE + 1..5000).chain([1 << 20, (1 << 20) + 1, 1 << 40]) {
            let (index, size) = class(bytes).unwrap();
            assert!(size >= bytes && size < bytes + bytes / 4 + 1 && size % 16 == 0, "{bytes} got {size}");
            assert_eq!(class(size), Some((index, size)));
        }
    }

    #[test]
    fn an_impossible_request_is_an_error() {
        for bytes in [1 << 60, usize::MAX] {
            assert_eq!(Buffer::new(bytes).err(), Some(OutOfMemory(bytes)));
        }
    }
}
