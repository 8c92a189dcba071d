//! DLPack, against a producer that is written out here.

use std::ptr::{NonNull, null_mut};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use nbla::dlpack::Tensor;
use nbla::dlpack::sys::{self, DLDataType, DLDataTypeCode, DLDevice, DLManagedTensorVersioned as Managed, DLTensor};
use nbla::prelude::*;
use nbla::random::Stream;
use rand::RngExt;

/// The numbers from 0 to 255 as `f32`, after `skew` bytes.
struct Producer {
    words: Vec<u32>,
    skew: usize,
    deletions: AtomicUsize,
}

#[repr(C)]
struct Loan(Managed, Vec<i64>, Vec<i64>, Arc<Producer>);

unsafe extern "C" fn delete(managed: *mut Managed) {
    // SAFETY: `lend` boxed the loan. Its tensor is not read, since it may hold unknown codes.
    unsafe {
        let loan = managed.cast::<Loan>();
        let (_shape, _strides) = ((&raw const (*loan).1).read(), (&raw const (*loan).2).read());
        (&raw const (*loan).3).read().deletions.fetch_add(1, Ordering::SeqCst);
        std::alloc::dealloc(loan.cast(), std::alloc::Layout::new::<Loan>());
    }
}

impl Producer {
    fn new(skew: usize) -> Arc<Self> {
        let numbers = (0..=256).flat_map(|number| (number as f32).to_ne_bytes());
        let bytes: Vec<_> = std::iter::repeat_n(0, skew).chain(numbers).collect();
        let words = bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
        Arc::new(Self { words, skew, deletions: AtomicUsize::new(0) })
    }

    fn deletions(&self) -> usize {
        self.deletions.load(Ordering::SeqCst)
    }

    fn lend(self: &Arc<Self>, first: usize, shape: &[i64], strides: &[i64], change: Change) -> Tensor {
        let (mut shape, mut strides) = (shape.to_vec(), strides.to_vec());
        let dl_tensor = DLTensor {
            data: self.words.as_ptr().cast_mut().cast(),
            device: DLDevice::cpu(),
            ndim: shape.len() as i32,
            dtype: DLDataType { code: DLDataTypeCode::kDLFloat, bits: 32, lanes: 1 },
            shape: shape.as_mut_ptr(),
            strides: if strides.is_empty() { null_mut() } else { strides.as_mut_ptr() },
            byte_offset: (self.skew + 4 * first) as u64,
        };
        let version = sys::DLPackVersion { major: 1, minor: 0 };
        let mut managed = Managed { version, manager_ctx: null_mut(), deleter: Some(delete), flags: 0, dl_tensor };
        change(&mut managed);
        let loan = Box::leak(Box::new(Loan(managed, shape, strides, self.clone())));
        // SAFETY: the loan keeps all that the tensor points to.
        unsafe { Tensor::from_raw(NonNull::from(loan).cast()) }
    }
}

type Change = fn(&mut Managed);
const UNCHANGED: Change = |_| ();

fn share<F: nbla::dlpack::Form>(tensor: Tensor<F>) -> nbla::Result<Array> {
    // SAFETY: nothing here writes lent memory.
    unsafe { tensor.share() }
}

fn inspect<T>(array: &Array, read: impl FnOnce(&Managed) -> T) -> T {
    let pointer = Tensor::versioned(array).unwrap().into_raw();
    // SAFETY: the tensor is nbla's own, and is deleted after it is read.
    unsafe { (read(pointer.as_ref()), Tensor::from_raw(pointer)).0 }
}

fn address(array: &Array) -> usize {
    inspect(array, |managed| managed.dl_tensor.data.addr() + managed.dl_tensor.byte_offset as usize)
}

#[test]
fn any_strides_give_the_right_values_and_only_misalignment_copies() {
    let mut random = Stream::new(7);
    for case in 0..400 {
        let (producer, rank) = (Producer::new(case % 4), random.random_range(0..5));
        let shape: Vec<i64> = (0..rank).map(|_| random.random_range(1..4)).collect();
        let stride = |&size: &i64| if size == 1 { i64::MIN } else { random.random_range(-12..13) };
        let strides: Vec<i64> = shape.iter().map(stride).collect();
        let expected = shape.iter().zip(&strides).fold(vec![128.0], |starts: Vec<f32>, (&size, &stride)| {
            starts.iter().flat_map(|start| (0..size).map(move |index| start + (index * stride) as f32)).collect()
        });
        let array = share(producer.lend(128, &shape, &strides, UNCHANGED)).unwrap();
        assert_eq!(array.to_vec::<f32>(), expected, "{shape:?} by {strides:?}");
        let x = Variable::from(&array);
        assert_eq!((&x + &x).sum().item(), 2.0 * f64::from(expected.iter().sum::<f32>()), "{shape:?} by {strides:?}");
        let is_shared = address(&array) == producer.words[128..].as_ptr().addr();
        assert_eq!((is_shared, producer.deletions()), (producer.skew == 0, usize::from(producer.skew != 0)));
        drop((array, x));
        assert_eq!(producer.deletions(), 1);
    }
}

#[test]
fn every_dtype_and_layout_returns_through_both_forms_at_its_address() {
    for &dtype in DType::ALL {
        let whole = Array::arange(24, dtype).reshape([2, 3, 4]);
        let reversed = whole.slice_ranges(&nbla_core::AxisRange::along(
            whole.shape(),
            2,
            nbla_core::AxisRange { start: 3, len: 4, step: -1 },
        ));
        let broadcast = whole.slice((1, 2)).broadcast_to([5, 4]);
        for array in [whole.permute([2, 0, 1]), reversed, broadcast, whole.slice((1, 1, 1)), whole.narrow(1, 0, 0)] {
            let copied = Tensor::versioned(&array).unwrap().copy().unwrap();
            assert!(copied == array && (array.size() == 0 || address(&copied) != address(&array)));
            for back in [Tensor::versioned(&array).and_then(share), Tensor::unversioned(&array).and_then(share)] {
                let back = back.unwrap();
                assert_eq!((address(&back), &back), (address(&array), &array));
            }
        }
    }
}

#[test]
fn an_export_is_read_only_and_is_not_overwritten_or_recycled() {
    let mut array = Array::arange(1000, DType::F32);
    assert_eq!(inspect(&array, |managed| (managed.version.major, managed.flags)), (1, 1));
    let tensor = Tensor::versioned(&array).unwrap();
    array.as_mut_slice::<f32>().fill(-1.0);
    drop(array);
    let second = Array::arange(1000, DType::F32);
    let other = Tensor::unversioned(&second).unwrap();
    assert_eq!((Variable::from(second) * 2.0).slice(999).item(), 1998.0);
    assert_eq!([tensor.copy().unwrap(), other.copy().unwrap()], [0; 2].map(|_| Array::arange(1000, DType::F32)));
}

#[test]
fn an_import_is_never_written_even_through_its_last_handle() {
    let producer = Producer::new(0);
    let import = || share(producer.lend(0, &[16, 16], &[], UNCHANGED)).unwrap();
    import().as_mut_slice::<f32>().fill(-1.0);
    assert_eq!((Variable::from(import()) * 2.0).slice((15, 15)).item(), 510.0);
    assert_eq!((Variable::from(import().reshape([256])) + 1.0).slice(0).item(), 1.0);
    assert_eq!((&producer.words, producer.deletions()), (&Producer::new(0).words, 3));
}

#[test]
fn the_deleter_runs_on_whichever_thread_drops_the_last_view() {
    let producer = Producer::new(0);
    let row = share(producer.lend(0, &[2, 3], &[], UNCHANGED)).unwrap().slice(1);
    assert_eq!(producer.deletions(), 0);
    assert_eq!(std::thread::spawn(move || row.to_vec::<f32>()).join().unwrap(), [3.0, 4.0, 5.0]);
    assert_eq!(producer.deletions(), 1);
}

#[test]
fn a_malformed_tensor_is_refused_and_deleted() {
    let cases: [(&[i64], &[i64], Change, &str); 12] = [
        (&[2], &[], |managed| managed.version.major = 2, "not 2.0"),
        (&[2], &[], |managed| managed.dl_tensor.device = DLDevice::metal(3), "device 3 of type 8"),
        (&[2], &[], |managed| managed.dl_tensor.dtype.code = DLDataTypeCode::kDLComplex, "code 5"),
        (&[2], &[], |managed| managed.dl_tensor.dtype.lanes = 4, "4 lanes"),
        (&[2], &[], |managed| managed.dl_tensor.ndim = -1, "axes, not -1"),
        (&[2], &[], |managed| managed.dl_tensor.ndim = 33, "axes, not 33"),
        (&[2], &[], |managed| managed.dl_tensor.shape = null_mut(), "null pointer for its shape"),
        (&[2], &[], |managed| managed.dl_tensor.data = null_mut(), "null pointer for its data"),
        (&[2], &[], |managed| managed.dl_tensor.byte_offset = u64::MAX, "address space"),
        (&[2, -3], &[], UNCHANGED, "size -3"),
        (&[1 << 40, 1 << 40], &[0, 0], UNCHANGED, "too large"),
        (&[3], &[i64::MIN], UNCHANGED, "address space"),
    ];
    for (shape, strides, change, cause) in cases {
        let producer = Producer::new(0);
        let error = producer.lend(0, shape, strides, change).copy().unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(producer.deletions(), 1, "{error}");
    }
}
