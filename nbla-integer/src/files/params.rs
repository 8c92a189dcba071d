//! CVM's `params`: named tensors of 8 or 32 bits, little-endian.

use std::collections::HashMap;

use nbla_core::{Result, ensure, error};

use crate::graph::{Graph, Role, Type};
use crate::tensor::{MAX_RANK, Tensor};

const LIST_MARK: u64 = 0xF7E5_8D4F_0504_9CB7;
const TENSOR_MARK: u64 = 0xDD5E_40F0_96B4_A13F;
/// DLPack's codes.
const CPU: u32 = 1;
const SIGNED: u8 = 0;

/// The bytes that are left.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let left = self.0.len();
        self.0.split_off(..count).ok_or_else(|| error!("the file is cut short: {count} bytes are needed, not {left}"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N).map(|bytes| std::array::from_fn(|at| bytes[at]))
    }

    fn size(&mut self) -> Result<usize> {
        Ok(usize::try_from(u64::from_le_bytes(self.array()?)).unwrap_or(usize::MAX))
    }

    /// Whether `mark` comes next. A reserved word follows it.
    fn has_mark(&mut self, mark: u64) -> Result<bool> {
        Ok(self.bytes(16)?[..8] == mark.to_le_bytes())
    }

    fn name(&mut self) -> Result<&'a str> {
        let length = self.size()?;
        str::from_utf8(self.bytes(length)?).map_err(|_| error!("a name is not UTF-8"))
    }

    fn tensor(&mut self) -> Result<Tensor> {
        ensure!(self.has_mark(TENSOR_MARK)?, "it does not begin with the mark of a tensor");
        let _device = self.bytes(8)?;
        let rank = u32::from_le_bytes(self.array()?) as usize;
        ensure!(rank <= MAX_RANK, "it has {rank} axes, but may have {MAX_RANK}");
        let dtype = self.array()?;
        let [SIGNED, bits @ (8 | 32), 1, 0] = dtype else {
            return Err(error!("it has the type code {} and {} bits, but must be int8 or int32", dtype[0], dtype[1]));
        };
        let kind = Type { shape: (0..rank).map(|_| self.size()).collect::<Result<_>>()?, precision: bits.into() };
        kind.check()?;
        let (length, needed) = (self.size()?, kind.size() * usize::from(bits / 8));
        ensure!(length == needed, "it has {length} bytes, but its shape {:?} needs {needed}", kind.shape);
        let data = self.bytes(length)?;
        Ok(match bits {
            8 => Tensor::new(&kind.shape, data.iter().map(|byte| byte.cast_signed().into())),
            _ => Tensor::new(&kind.shape, data.as_chunks().0.iter().copied().map(i32::from_le_bytes)),
        })
    }
}

pub fn read(bytes: &[u8]) -> Result<HashMap<&str, Tensor>> {
    let mut reader = Reader(bytes);
    ensure!(reader.has_mark(LIST_MARK)?, "this is not a file of CVM's parameters");
    let count = reader.size()?;
    ensure!(count <= super::MAX_NODES, "it has {count} tensors, but may have {}", super::MAX_NODES);
    let names = (0..count).map(|_| reader.name()).collect::<Result<Vec<_>>>()?;
    let stored = reader.size()?;
    ensure!(stored == count, "it has {count} names for {stored} tensors");
    let mut tensors = HashMap::new();
    for name in names {
        let tensor = reader.tensor().map_err(|cause| error!(cause => "`{}`", name.escape_debug()))?;
        ensure!(tensors.insert(name, tensor).is_none(), "two tensors are called `{}`", name.escape_debug());
    }
    ensure!(reader.0.is_empty(), "{} bytes follow the last tensor", reader.0.len());
    Ok(tensors)
}

pub fn write(graph: &Graph) -> Vec<u8> {
    let parameters = Vec::from_iter(graph.nodes.iter().filter_map(|node| match &node.role {
        Role::Parameter(tensor) => Some((&node.name, tensor, graph.types[node.outputs.start].precision)),
        _ => None,
    }));
    let size = |size: usize| (size as u64).to_le_bytes();
    let mut bytes = [LIST_MARK.to_le_bytes(), size(0), size(parameters.len())].concat();
    for (name, ..) in &parameters {
        bytes.extend(size(name.len()).into_iter().chain(name.bytes()));
    }
    bytes.extend(size(parameters.len()));
    for (_, tensor, precision) in parameters {
        let width = if precision <= 8 { 1 } else { 4 };
        bytes.extend([TENSOR_MARK.to_le_bytes(), size(0)].concat());
        bytes.extend([CPU, 0, tensor.shape.len() as u32].map(u32::to_le_bytes).concat());
        bytes.extend([SIGNED, 8 * width as u8, 1, 0]);
        bytes.extend(tensor.shape.iter().copied().chain([tensor.values.len() * width]).flat_map(size));
        bytes.extend(tensor.values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(width)));
    }
    bytes
}
