use nbla_cpu::map::{Slot, Stage, Summed, Written, map, map_dense};
use nbla_cpu::reduce::{Reduction, reduce};
use nbla_cpu::strided::{Placement, copy};
use nbla_formula::{Formula, Number};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::reference::{assert_close, for_seeds, size, unwritten, values};

#[derive(Clone, Copy)]
struct Elementary(&'static str);

impl Formula<1> for Elementary {
    #[inline(always)]
    fn apply<T: Number>(&self, [x]: [T; 1]) -> [T; 1] {
        [match self.0 {
            "exp" => x.exp(),
            "exp_m1" => x.exp_m1(),
            "ln" => x.ln(),
            "ln_1p" => x.ln_1p(),
            "tanh" => x.tanh(),
            "sin" => x.sin(),
            "cos" => x.cos(),
            "cube" => x.powf(x.constant(3.0)),
            "root" => x.powf(x.constant(0.3)),
            _ => x.floor(),
        }]
    }
}

#[test]
fn elementary_functions_match_the_standard_library_over_all_of_f32() {
    type Exact = fn(f64) -> f64;
    // The relative error allowed, and an absolute one for functions whose zeros are not at zero.
    let rows: [(_, Exact, f64, f64); _] = [
        ("exp", f64::exp, 3e-7, 0.0),
        ("exp_m1", f64::exp_m1, 4e-7, 0.0),
        ("ln", f64::ln, 4e-7, 0.0),
        ("ln_1p", f64::ln_1p, 4e-7, 0.0),
        ("tanh", f64::tanh, 4e-7, 0.0),
        ("sin", f64::sin, 3e-7, 1e-9),
        ("cos", f64::cos, 3e-7, 1e-9),
        ("cube", |x| x.powi(3), 3e-6, 0.0),
        ("root", |x| x.powf(0.3f32.into()), 3e-6, 0.0),
        ("floor", f64::floor, 0.0, 0.0),
    ];
    let special = [0.0, -0.0, 1.0, -1.0, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, 88.7, -103.0];
    let x: Vec<_> = (0..=u32::MAX).step_by(20_011).map(f32::from_bits).chain(special).collect();
    for (name, exact, relative, absolute) in rows {
        let mut y = unwritten(x.len());
        map_dense(&Written(Elementary(name)), &[Some(&x)], &mut y);
        for (&x, &y) in x.iter().zip(&y) {
            let expected = exact(x.into());
            let close = (f64::from(y) - expected).abs() <= relative * expected.abs() + absolute + 3e-45;
            assert!(
                close || y == expected as f32 || (y.is_nan() && expected.is_nan()),
                "{name}({x}) is {y}, not {expected}"
            );
        }
    }
}

/// Data, an offset and strides that permute, reverse, skip and repeat, and the elements in row-major order.
fn strided(rng: &mut StdRng, shape: &[usize]) -> (Vec<f32>, usize, Vec<isize>, Vec<f64>) {
    let (mut order, mut strides) = ((0..shape.len()).collect::<Vec<_>>(), vec![0; shape.len()]);
    if rng.random() {
        order.shuffle(rng);
    }
    let (mut len, mut offset) = (1, 0);
    for &axis in order.iter().rev() {
        let step = [1, 1, 1, 1, 0, 0, -1, 2][rng.random_range(0..8)];
        strides[axis] = step * len as isize;
        offset += if step < 0 { len * (shape[axis] - 1) } else { 0 };
        len *= (shape[axis] * step.unsigned_abs()).max(1);
    }
    let data = values(rng, len);
    let along = |starts: Vec<isize>, (&size, &stride): (&usize, &isize)| {
        starts.iter().flat_map(|start| (0..size as isize).map(move |i| start + i * stride)).collect()
    };
    let logical = shape
        .iter()
        .zip(&strides)
        .fold(vec![offset as isize], along)
        .iter()
        .map(|&i| data[i as usize].into())
        .collect();
    (data, offset, strides, logical)
}

fn shape(rng: &mut StdRng) -> Vec<usize> {
    let rank = rng.random_range(0..5);
    (0..rank).map(|_| size(rng, [0, 100_000, 600, 70, 25][rank])).collect()
}

#[test]
fn a_copy_gives_the_elements_in_order_for_any_strides() {
    for_seeds(300, |rng| {
        let shape = shape(rng);
        let (data, offset, strides, expected) = strided(rng, &shape);
        let row_major: Vec<_> =
            (0..shape.len()).map(|axis| shape[axis + 1..].iter().product::<usize>() as isize).collect();
        let mut target = unwritten(expected.len());
        copy(
            &shape,
            &data,
            Placement { offset, strides: &strides },
            &mut target,
            Placement { offset: 0, strides: &row_major },
        );
        assert_close(&target, &expected, 0.0, (shape, strides));
    });
}

#[derive(Clone, Copy)]
struct Multiply;

impl Formula<2> for Multiply {
    #[inline(always)]
    fn apply<T: Number>(&self, [a, b]: [T; 2]) -> [T; 1] {
        [a * b]
    }
}

#[test]
fn a_chain_of_stages_reads_any_strides_and_sums_by_period() {
    for_seeds(300, |rng| {
        let shape = shape(rng);
        let [a, b] = [(); 2].map(|()| strided(rng, &shape));
        let period = shape.last().copied().filter(|&size| size < 1000).unwrap_or(1);
        let (mut products, mut sums) = (unwritten(a.3.len()), unwritten(period));
        let [first, second] =
            [&a, &b].map(|(data, offset, strides, _)| Slot::Read(&data[..], Placement { offset: *offset, strides }));
        let mut slots = [first, second, Slot::Temporary, Slot::Dense(&mut products), Slot::Sum(&mut sums)];
        let stages = [
            Stage { block: &Written(Multiply), inputs: &[0, 1], outputs: &[2] },
            Stage { block: &Written(Multiply), inputs: &[2, 1], outputs: &[3] },
            Stage { block: &Summed(Multiply), inputs: &[3, 0], outputs: &[4] },
        ];
        map(&shape, &mut slots, &stages);
        let expected: Vec<_> = a.3.iter().zip(&b.3).map(|(a, b)| a * b * b).collect();
        assert_close(&products, &expected, 1e-6, (&shape, &a.2, &b.2));
        let terms: Vec<_> = expected.iter().zip(&a.3).map(|(product, a)| product * a).collect();
        let expected: Vec<_> = (0..period).map(|first| terms[first..].iter().step_by(period).sum()).collect();
        assert_close(&sums, &expected, 1e-5, (&shape, &a.2, &b.2));
    });
}

#[test]
fn reductions_match_the_definition() {
    for_seeds(200, |rng| {
        let (outer, inner) = (size(rng, 20), size(rng, 300));
        let len = size(rng, 200_000 / (outer * inner));
        let x = values(rng, outer * len * inner);
        for (reduction, combine) in [
            (Reduction::Sum, (|a, b| a + b) as fn(f64, f64) -> f64),
            (Reduction::Maximum, f64::max),
            (Reduction::Minimum, f64::min),
            (Reduction::Product, |a, b| a * b),
        ] {
            let line = |i: usize| {
                (0..len).map(|k| f64::from(x[(i / inner * len + k) * inner + i % inner])).reduce(combine).unwrap()
            };
            let mut y = unwritten(outer * inner);
            reduce(reduction, &x, [outer, len, inner], &mut y);
            assert_close(&y, &(0..outer * inner).map(line).collect::<Vec<_>>(), 1e-5, (reduction, outer, len, inner));
        }
    });
}

#[test]
fn a_long_sum_stays_accurate() {
    let (x, mut y) = (vec![0.1f32; 1 << 23], [0.0; 2]);
    reduce(Reduction::Sum, &x, [1, 1 << 22, 2], &mut y);
    assert_close(&y, &[f64::from(0.1f32) * f64::from(1 << 22); 2], 1e-6, "columns");
    reduce(Reduction::Sum, &x, [2, 1 << 22, 1], &mut y);
    assert_close(&y, &[f64::from(0.1f32) * f64::from(1 << 22); 2], 1e-6, "rows");
}

#[test]
fn softmax_matches_the_definition() {
    for_seeds(50, |rng| {
        let (rows, len) = (size(rng, 100), size(rng, 1000));
        let x: Vec<_> = values(rng, rows * len).iter().map(|x| x * 20.0).collect();
        let total = |row: &[f32]| row.iter().map(|&x| f64::from(x).exp()).sum::<f64>();
        let logarithms: Vec<_> = x
            .chunks(len)
            .flat_map(|row| row.iter().zip(std::iter::repeat(total(row).ln())).map(|(&x, total)| f64::from(x) - total))
            .collect();
        let mut y = unwritten(x.len());
        nbla_cpu::softmax::softmax(&x, len, true, &mut y);
        assert_close(&y, &logarithms, 1e-6, (rows, len));
        nbla_cpu::softmax::softmax(&x, len, false, &mut y);
        assert_close(&y, &logarithms.iter().map(|y| y.exp()).collect::<Vec<_>>(), 1e-6, (rows, len));
    });
}
