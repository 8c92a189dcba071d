//! Ranks as threads of the test, so that it needs no MPI.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use nbla::prelude::*;
use nbla::{Result, Transport, error, random};

/// Runs `body` on each of `size` ranks, which start with one random state.
pub fn on_ranks(size: usize, body: impl Fn(&Communicator) -> Result<()> + Sync) {
    let mut outboxes = vec![Vec::new(); size];
    let mut connect = |_| {
        let from = |outbox: &mut Vec<_>| {
            let (sender, receiver) = channel();
            outbox.push(sender);
            receiver
        };
        Vec::from_iter(outboxes.iter_mut().map(from))
    };
    let inboxes = Vec::from_iter((0..size).map(&mut connect));
    std::thread::scope(|scope| {
        for (rank, (outbox, inbox)) in outboxes.into_iter().zip(inboxes).enumerate() {
            let (channels, body) = (Channels { rank, outbox, inbox: inbox.into(), started: Mutex::default() }, &body);
            scope.spawn(move || {
                let world = Communicator::new(Arc::new(channels));
                world.scope(|| random::with_seed(0, || body(&world))).and_then(|()| world.barrier()).unwrap();
            });
        }
    });
}

struct Channels {
    rank: usize,
    outbox: Vec<Sender<Vec<u8>>>,
    inbox: Mutex<Vec<Receiver<Vec<u8>>>>,
    started: Mutex<Vec<Array>>,
}

impl Transport for Channels {
    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.outbox.len()
    }

    fn all_gather(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        self.outbox.iter().for_each(|sender| _ = sender.send(bytes.to_vec()));
        let receive = |receiver: &Receiver<_>| receiver.recv().map_err(|_| error!("another rank has failed"));
        let parts = self.inbox.lock().unwrap().iter().map(receive).collect::<Result<Vec<_>>>()?;
        assert!(parts.iter().all(|part| part.len() == bytes.len()), "MPI needs equal lengths");
        Ok(parts.concat())
    }

    fn broadcast(&self, root: usize, bytes: &mut [u8]) -> Result<()> {
        let all = self.all_gather(bytes)?;
        bytes.copy_from_slice(&all[root * bytes.len()..][..bytes.len()]);
        Ok(())
    }

    fn sum(&self, terms: &Array) -> Result<Array> {
        let shape = [&[self.size()], terms.shape()].concat();
        let all = Array::from_bytes(&shape, terms.dtype(), &self.all_gather(&terms.to_bytes())?)?;
        Ok(nbla::primitives::reduce(nbla::distributed::Reduction::Sum, &all, &[0]).reshape(terms.shape()))
    }

    fn start_sum(&self, terms: Array) -> Result<()> {
        self.started.lock().unwrap().push(terms);
        Ok(())
    }

    fn finish_sums(&self) -> Result<Vec<Array>> {
        self.started.lock().unwrap().drain(..).map(|terms| self.sum(&terms)).collect()
    }
}
