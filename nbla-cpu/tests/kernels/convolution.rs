use nbla_cpu::Precision;
use nbla_cpu::convolution::Convolution;
use nbla_cpu::window::{Direction, WindowAxis, Windows};
use rand::RngExt;
use rand::rngs::StdRng;

use crate::reference::{assert_close, contacts, factor_values, factors, for_seeds, size, unwritten, windows};

fn check(rng: &mut StdRng, case: Convolution) {
    let Convolution { windows, groups, inputs, outputs, .. } = case;
    let ((input_pixels, output_pixels), c, o) = (windows.pixels(Direction::Forward), groups * inputs, groups * outputs);
    let [x, g, w, x_bias, y_bias] = [input_pixels * c, output_pixels * o, windows.taps() * inputs * o, c, o]
        .map(|len| factor_values(rng, len, case.precision));
    let repeated = |bias: &[f32], len| bias.iter().cycle().take(len).map(|&value| value.into()).collect::<Vec<f64>>();
    let (mut y, mut dx, mut dw) = (repeated(&y_bias, g.len()), repeated(&x_bias, x.len()), vec![0.0; w.len()]);
    for [input, output, tap] in contacts(&windows) {
        for channel in 0..c {
            for map in channel / inputs * outputs..(channel / inputs + 1) * outputs {
                let (i, j, k) = (input * c + channel, output * o + map, (tap * inputs + channel % inputs) * o + map);
                y[j] += f64::from(x[i]) * f64::from(w[k]);
                dx[i] += f64::from(g[j]) * f64::from(w[k]);
                dw[k] += f64::from(x[i]) * f64::from(g[j]);
            }
        }
    }
    let [mut fast_y, mut fast_dx, mut fast_dw] = [y.len(), dx.len(), dw.len()].map(unwritten);
    case.apply(Direction::Forward, &x, &w, Some(&y_bias), &mut fast_y);
    case.apply(Direction::Transposed, &g, &w, Some(&x_bias), &mut fast_dx);
    case.weight_gradient(&x, &g, &mut fast_dw);
    assert_close(&fast_y, &y, 1e-5, ("forward", case));
    assert_close(&fast_dx, &dx, 1e-5, ("transposed", case));
    assert_close(&fast_dw, &dw, 1e-5, ("weights", case));
}

#[test]
fn convolution_and_its_gradients_match_the_definition() {
    for_seeds(500, |rng| {
        let (groups, inputs, outputs) = match rng.random_range(0..7) {
            2 => (size(rng, 3), size(rng, 8), size(rng, 8)),
            0 => (size(rng, 40), 1, size(rng, 2)),
            1 => (size(rng, 5), size(rng, 20), size(rng, 20)),
            _ => (1, size(rng, 90), size(rng, 90)),
        };
        let windows = windows(rng);
        let precision = factors(rng);
        check(rng, Convolution { windows, groups, inputs, outputs, precision });
    });
}

#[test]
fn layers_of_the_usual_kinds_match_the_definition() {
    for_seeds(120, |rng| {
        let (kernel, stride, pad) =
            [(3, 1, 1), (3, 1, 1), (3, 1, 0), (1, 1, 0), (3, 2, 1), (4, 2, 1), (5, 1, 0)][rng.random_range(0..7)];
        let [height, width] = [(); 2].map(|()| {
            let input = rng.random_range(5..18);
            WindowAxis { input, output: (input + 2 * pad - kernel) / stride + 1, kernel, stride, pad, dilation: 1 }
        });
        let windows = Windows { batch: rng.random_range(1..8), axes: [WindowAxis::UNIT, height, width] };
        let [inputs, outputs] = [(); 2].map(|()| [1, 2, 5, 32, 48, 64, 75][rng.random_range(0..7)]);
        let precision = factors(rng);
        check(rng, Convolution { windows, groups: 1, inputs, outputs, precision });
    });
}

fn three_by_three(batch: usize, sizes: [usize; 2], pad: usize, [inputs, outputs]: [usize; 2]) -> Convolution {
    let [height, width] =
        sizes.map(|input| WindowAxis { input, output: input + 2 * pad - 2, kernel: 3, stride: 1, pad, dilation: 1 });
    let windows = Windows { batch, axes: [WindowAxis::UNIT, height, width] };
    Convolution { windows, groups: 1, inputs, outputs, precision: Precision::F32 }
}

#[test]
fn three_by_three_layers_with_many_channels_match_the_definition() {
    for_seeds(24, |rng| {
        let (sizes, channels) =
            ([(); 2].map(|()| rng.random_range(9..22)), [(); 2].map(|()| rng.random_range(40..140)));
        let case = three_by_three(rng.random_range(1..4), sizes, rng.random_range(0..4), channels);
        check(rng, case);
    });
}

#[test]
fn a_pixel_changes_no_bit_of_an_output_whose_window_misses_it() {
    for_seeds(8, |rng| {
        let (side, channels) = (16, 64);
        let case = three_by_three(1, [side; 2], 1, [channels; 2]);
        let [mut x, w] = [side * side, 9 * channels].map(|len| factor_values(rng, len * channels, case.precision));
        let ([mut before, mut after], pixel) = ([x.len(); 2].map(unwritten), rng.random_range(0..side * side));
        case.apply(Direction::Forward, &x, &w, None, &mut before);
        x[pixel * channels] = f32::NAN;
        case.apply(Direction::Forward, &x, &w, None, &mut after);
        for (index, (before, after)) in before.iter().zip(after.iter()).enumerate() {
            let output = index / channels;
            let sees = (output / side).abs_diff(pixel / side) <= 1 && (output % side).abs_diff(pixel % side) <= 1;
            assert!(if sees { after.is_nan() } else { before == after }, "pixel {pixel}, output {output}");
        }
    });
}

#[test]
fn infinite_and_huge_pixels_give_what_the_definition_gives() {
    let case = three_by_three(2, [16, 16], 1, [32, 32]);
    let len = 2 * 16 * 16 * 32;
    // The taps differ, so a pixel must reach no output but through its own tap.
    let weights =
        Vec::from_iter((0..9 * 32 * 32).map(|at| [0.5, 0.25, 0.5, -0.5, 0.125, 0.5, 0.5, 0.5, 0.5][at / 1024]));
    for extreme in [f32::INFINITY, f32::MIN, 1e30] {
        let (mut x, ones) = (vec![1.0; len], vec![1.0; len]);
        x[(5 * 16 + 5) * 32] = extreme;
        let (mut y, mut dx, mut dw) = (vec![0.0; len], vec![0.0; len], vec![0.0; weights.len()]);
        for [input, output, tap] in contacts(&case.windows) {
            for (channel, map) in (0..32 * 32).map(|at| (at / 32, at % 32)) {
                let (i, j, k) = (input * 32 + channel, output * 32 + map, (tap * 32 + channel) * 32 + map);
                y[j] += x[i] * weights[k];
                dx[i] += x[j] * weights[k];
                dw[k] += x[i];
            }
        }
        let [mut fast_y, mut fast_dx, mut fast_dw] = [len, len, dw.len()].map(unwritten);
        case.apply(Direction::Forward, &x, &weights, None, &mut fast_y);
        case.apply(Direction::Transposed, &x, &weights, None, &mut fast_dx);
        case.weight_gradient(&x, &ones, &mut fast_dw);
        for (found, expected) in [(fast_y, y), (fast_dx, dx), (fast_dw, dw)] {
            let agree = |(a, b): (&f32, &f32)| a == b || (a - b).abs() <= 1e-5 * b.abs();
            assert_eq!(found.iter().zip(&expected).position(|pair| !agree(pair)), None, "with {extreme}");
        }
    }
}

#[test]
#[should_panic(expected = "too large")]
fn sizes_whose_product_wraps_around_to_the_length_are_refused() {
    let case = three_by_three((1 << 62) + 1, [2, 2], 1, [2, 2]);
    case.apply(Direction::Forward, &[0.0f32; 8], &[0.0; 36], None, &mut [0.0; 8]);
}
