//! The communicator's own calls.

use nbla::distributed::Reduction;
use nbla::error;
use nbla::prelude::*;

use super::{assert_error, on_ranks};

#[test]
fn a_single_process_gets_back_what_it_gives() -> nbla::Result<()> {
    let (world, array) = (Communicator::current(), Array::arange(100, DType::F32));
    world.barrier()?;
    assert!(world.broadcast(&array)? == array && world.all_reduce(Reduction::Sum, &array)? == array);
    assert_eq!((world.all_gather(&array)?, world.on_first_rank(|| Ok(3))?), (vec![array], Some(3)));
    Ok(())
}

#[test]
fn arrays_of_any_size_and_dtype_are_broadcast_gathered_and_reduced() {
    on_ranks(3, |world| {
        for (len, dtype) in [(0, DType::F32), (5, DType::I64), (40, DType::F16), (3000, DType::F32), (3000, DType::F64)]
        {
            let times = |factor: usize| Array::from_fn([2, len], |index| (index % 9 * factor) as f32).cast(dtype);
            let [own, first, sum, greatest] = [world.rank() + 1, 1, 6, 3].map(|factor| times(factor).permute([1, 0]));
            assert_eq!(world.broadcast(&own)?, first);
            assert_eq!(world.broadcast(&own)?.memory_order(), own.memory_order());
            assert_eq!(world.all_reduce(Reduction::Sum, &own)?, sum);
            assert_eq!(world.all_reduce(Reduction::Maximum, &own)?, greatest);
        }
        let ramps = world.all_gather(&Array::arange(50 * world.rank(), DType::U8))?;
        assert_eq!(ramps, [0, 50, 100].map(|len| Array::arange(len, DType::U8)));
        assert_eq!((world.mean(world.rank() as f64)?, world.mean(0.1)?), (1.0, 0.1));
        Ok(())
    });
}

#[test]
fn calls_that_do_not_match_are_errors_on_every_rank() {
    on_ranks(2, |world| {
        let mismatch = if world.rank() == 0 { world.barrier() } else { world.mean(1.0).map(drop) };
        assert_error(mismatch, &["rank 0 is at `barrier`", "rank 1 is at `mean`"]);
        assert_error(world.all_reduce(Reduction::Sum, &Array::zeros([2 + world.rank()])), &["[2]", "[3]"]);
        assert_error(world.on_first_rank::<()>(|| Err(error!("no room"))), &["no room"]);
        assert_eq!(world.on_first_rank(|| Ok(Communicator::current().size()))?, (world.rank() == 0).then_some(1));
        Ok(())
    });
}
