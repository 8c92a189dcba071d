//! Each exchange that data sets, monitors and checkpoints make with other ranks. In a single process none waits.
//!
//! Every rank must make the same ones in the same order. An exchange is named after the user's call, which an error shows.

use std::path::Path;

use nbla_core::{Array, Communicator, Error, Result, random};

fn ranks(call: &'static str) -> Communicator {
    Communicator::current().during(call)
}

/// Whether this is the rank that writes files.
pub(crate) fn is_first() -> bool {
    Communicator::current().rank() == 0
}

pub(crate) fn mean(call: &'static str, value: f64) -> Result<f64> {
    ranks(call).mean(value)
}

/// This rank's number and the count of ranks, once all are known to cut the same examples into the same batches.
pub(crate) fn share(call: &'static str, batch: usize, examples: usize) -> Result<(usize, usize)> {
    let ranks = ranks(call);
    ranks.expect_same(&format!("batches of {batch} from {examples} examples")).map(|()| (ranks.rank(), ranks.size()))
}

pub(crate) fn seed(call: &'static str) -> Result<u64> {
    ranks(call).shared_seed()
}

/// Every rank's numbers.
pub(crate) fn gather(call: &'static str, own: [f64; 2]) -> Result<Vec<[f64; 2]>> {
    ranks(call).all_gather_numbers(own)
}

/// Whether the first rank sees a file.
pub(crate) fn exists(call: &'static str, path: &Path) -> Result<bool> {
    let look = || Ok(vec![path.try_exists().map_err(|cause| Error::file(path, cause))?.into()]);
    Ok(ranks(call).bytes_of_first_rank(look)? == [1])
}

/// What `make` gives on the first rank, and on each rank the text that describes it.
pub(crate) fn make_on_first<T>(
    call: &'static str,
    make: impl FnOnce() -> Result<T>,
    text: impl Fn(&T) -> String,
) -> Result<(Option<T>, String)> {
    let ranks = Communicator::joined()?.during(call);
    let made = ranks.on_first_rank(make)?;
    let text = ranks.bytes_of_first_rank(|| Ok(made.as_ref().map(text).unwrap_or_default().into()))?;
    Ok((made, String::from_utf8_lossy(&text).into_owned()))
}

/// Gives `write`, on the first rank, the seed and the counter of each rank's random state.
pub(crate) fn save(write: impl FnOnce(Vec<[u64; 2]>) -> Result<()>) -> Result<()> {
    let (ranks, random::Stream { seed, counter }) = (ranks("Checkpoint::save"), random::state());
    let streams = ranks.all_gather_numbers([seed, counter])?;
    ranks.on_first_rank(|| write(streams)).map(drop)
}

type Stored = (String, Vec<(String, Array)>);

/// The text and the arrays that `read` gives on the first rank.
pub(crate) fn load(read: impl FnOnce() -> Result<Stored>) -> Result<Stored> {
    let ranks = ranks("Checkpoint::load");
    let (text, arrays) = ranks.on_first_rank(read)?.unwrap_or_default();
    let text = ranks.bytes_of_first_rank(|| Ok(text.into()))?;
    Ok((String::from_utf8_lossy(&text).into_owned(), ranks.broadcast_named(0, arrays)?))
}

/// This rank's random state among those that [`save`] gathered, if there are as many ranks as there were.
pub(crate) fn own_stream(streams: &Array) -> Option<random::Stream> {
    let ranks = Communicator::current();
    let own = (streams.shape() == [ranks.size(), 2]).then(|| streams.narrow(0, ranks.rank(), 1))?.try_to_vec().ok()?;
    Some(random::Stream { seed: own[0], counter: own[1] })
}
