//! Where an array's memory is.

use std::any::Any;
use std::fmt;
use std::sync::OnceLock;

use nbla_cpu::buffer::Buffer;

use super::Backend;
use super::cpu::Cpu;
use crate::error::require;
use crate::{Array, Error, OrRaise};

/// The CPU, or another processor with memory of its own.
#[derive(Clone, Copy, Default)]
pub struct Device(Option<&'static dyn Backend>);

impl Device {
    /// The host.
    pub const CPU: Self = Self(None);

    /// The device that `backend` drives.
    pub fn new(backend: &'static dyn Backend) -> Self {
        Self(Some(backend))
    }

    /// The device that computes with these arrays: the one other than the host that any is on.
    #[inline]
    pub(crate) fn of<'a>(arrays: impl IntoIterator<Item = &'a Array>) -> Self {
        let mut others = arrays.into_iter().map(Array::device).filter(|device| *device != Self::CPU);
        let device = others.next().unwrap_or_default();
        others.for_each(|other| require!(other == device, "expected one device, not {device} and {other}; use `to`"));
        device
    }

    /// Calls the backend.
    #[inline]
    pub(crate) fn run<T>(self, call: impl FnOnce(&dyn Backend) -> T) -> T {
        crate::error::raising_out_of_memory(|| call(self.0.unwrap_or(&Cpu)))
    }
}

impl PartialEq for Device {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let address = |device: &Self| device.0.map(|backend| std::ptr::from_ref(backend).cast::<()>());
        address(self) == address(other)
    }
}

impl Eq for Device {}

impl fmt::Display for Device {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.run(|backend| backend.name()))
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// A buffer of a device other than the host.
pub struct DeviceMemory {
    /// The device.
    pub device: Device,
    /// What its backend knows the buffer by.
    pub buffer: Box<dyn Any + Send + Sync>,
    host: OnceLock<Buffer>,
}

impl DeviceMemory {
    /// Memory that [`Array::on_device`] can take.
    pub fn new(device: Device, buffer: impl Any + Send + Sync) -> Self {
        Self { device, buffer: Box::new(buffer), host: OnceLock::new() }
    }

    /// A copy of its `len` bytes on the host, which is made once.
    pub(crate) fn on_host(&self, len: usize) -> &Buffer {
        self.host.get_or_init(|| {
            let mut copy = Buffer::new(len).map_err(Error::from).or_raise();
            self.device.run(|backend| backend.download(&*self.buffer, &mut copy.as_mut_slice()[..len]));
            copy
        })
    }
}
