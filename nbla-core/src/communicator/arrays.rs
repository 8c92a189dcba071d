//! Collective calls on arrays.

use std::sync::atomic::Ordering::Relaxed;

use super::Communicator;
use crate::primitives::{Reduction, concatenate, reduce};
use crate::{Array, DType, Error, Result, Spec, catch, ensure, error};

/// A sum of more elements than this is left to the transport, and not gathered on each rank.
const GATHERED: usize = 1024;

impl Communicator {
    /// Rank 0's array, whatever the others give. Collective.
    pub fn broadcast(&self, array: &Array) -> Result<Array> {
        let mut arrays = self.named("broadcast").broadcast_named(0, vec![(String::new(), array.clone())])?;
        arrays.pop().map(|(_, array)| array).ok_or_else(|| error!("rank 0 broadcast no array"))
    }

    /// The named arrays of the rank `root`, whatever the others give. They keep their order of memory. Collective.
    pub fn broadcast_named(&self, root: usize, arrays: Vec<(String, Array)>) -> Result<Vec<(String, Array)>> {
        ensure!(root < self.size(), "there is no rank {root} among {}", self.size());
        let this = self.named("broadcast_named");
        if self.rank() != root {
            return decode(&this.spread(root, Vec::new())?);
        }
        if self.size() > 1 {
            this.spread(root, encode(&arrays)?)?;
        }
        Ok(arrays)
    }

    /// Every rank's array, in the order of the ranks. Their shapes may differ. Collective.
    pub fn all_gather(&self, array: &Array) -> Result<Vec<Array>> {
        let messages = self.gather("all_gather", &encode(&[(String::new(), array.clone())])?)?;
        let arrays = messages.iter().map(|message| decode(message)).collect::<Result<Vec<_>>>()?;
        Ok(arrays.into_iter().flatten().map(|(_, array)| array).collect())
    }

    /// Combines the ranks' arrays element by element, with the same bits on each rank. Collective.
    pub fn all_reduce(&self, reduction: Reduction, array: &Array) -> Result<Array> {
        if self.size() == 1 {
            return Ok(array.clone());
        }
        let this = self.named("all_reduce");
        this.expect_same(&format!("{reduction:?} of {}", array.spec()))?;
        let bytes = catch(|| array.to_bytes())?;
        if reduction == Reduction::Sum
            && array.size() > GATHERED
            && is_summable(array)
            && let Some(transport) = self.transport_for(bytes.len())
        {
            return transport.sum(array);
        }
        let row = |bytes: &Vec<u8>| Array::from_bytes([1, array.size()], array.dtype(), bytes);
        let rows = this.all_gather_bytes(&bytes)?.iter().map(row).collect::<Result<Vec<_>>>()?;
        catch(|| reduce(reduction, &concatenate(&rows, 0), &[0]).reshape(array.shape()))
    }

    /// An error unless every rank gives the same `description`. Collective.
    pub fn expect_same(&self, description: &str) -> Result<()> {
        let all = self.gather("expect_same", description.as_bytes())?;
        let Some(other) = all.iter().position(|description| *description != all[0]) else { return Ok(()) };
        let [first, second] = [0, other].map(|rank| String::from_utf8_lossy(&all[rank]));
        Err(error!(Ranks: "the ranks disagree: rank 0 has {first}, but rank {other} has {second}"))
    }

    /// Starts to add up the ranks' `f32` or `f64` arrays in the background.
    ///
    /// Nothing checks this call, so the ranks must have agreed on the shapes and the order of their sums.
    #[doc(hidden)]
    pub fn start_sum(&self, terms: Array) -> Result<()> {
        ensure!(is_summable(&terms), "expected f32 or f64 terms, not {}", terms.dtype());
        let (Some(group), Some(transport)) = (&self.group, self.transport_for(terms.size() * terms.dtype().size()))
        else {
            return Err(error!("a single process has no sums in the background"));
        };
        group.sums_in_progress.fetch_add(1, Relaxed);
        transport.start_sum(terms)
    }

    /// How many sums have been started and not finished.
    #[doc(hidden)]
    pub fn sums_in_progress(&self) -> usize {
        self.group.as_ref().map_or(0, |group| group.sums_in_progress.load(Relaxed))
    }

    /// Waits for the sums that were started, and gives them in that order. Every rank must have started them all.
    #[doc(hidden)]
    pub fn finish_sums(&self) -> Result<Vec<Array>> {
        let Some(group) = &self.group else { return Ok(Vec::new()) };
        let sums = group.transport.finish_sums()?;
        group.sums_in_progress.store(0, Relaxed);
        Ok(sums)
    }
}

fn is_summable(array: &Array) -> bool {
    matches!(array.dtype(), DType::F32 | DType::F64)
}

/// A line of JSON that describes the arrays, and then their bytes.
fn encode(arrays: &[(String, Array)]) -> Result<Vec<u8>> {
    let describe = |(name, array): &(String, Array)| {
        (name.clone(), array.dtype().name(), array.shape().to_vec(), array.memory_order().to_vec())
    };
    let mut message = serde_json::to_vec(&Vec::from_iter(arrays.iter().map(describe))).map_err(Error::caused_by)?;
    message.push(b'\n');
    catch(|| arrays.iter().for_each(|(_, array)| message.extend_from_slice(&array.to_bytes())))?;
    Ok(message)
}

fn decode(message: &[u8]) -> Result<Vec<(String, Array)>> {
    let mut parts = message.splitn(2, |&byte| byte == b'\n');
    let (line, mut bytes) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let described: Vec<(String, String, Vec<usize>, Vec<usize>)> =
        serde_json::from_slice(line).map_err(Error::caused_by)?;
    let read = |(name, dtype, shape, order): (String, String, Vec<usize>, Vec<usize>)| {
        let found = DType::ALL.iter().find(|known| known.name() == dtype);
        let dtype = *found.ok_or_else(|| error!("another rank sent an array of the unknown dtype {dtype}"))?;
        let array = Array::read(Spec::new(&shape, dtype), &mut bytes)?;
        Ok((name, catch(|| array.in_order(&order))?))
    };
    described.into_iter().map(read).collect()
}
