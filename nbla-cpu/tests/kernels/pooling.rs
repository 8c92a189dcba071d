use nbla_cpu::pooling;
use nbla_cpu::window::Direction::{Forward, Transposed};

use crate::reference::{assert_close, contacts, for_seeds, size, unwritten, values, windows};

#[test]
fn pooling_and_its_gradients_match_the_definition() {
    for_seeds(200, |rng| {
        let (windows, channels) = (windows(rng), size(rng, 70));
        let (inputs, outputs) = windows.pixels(Forward);
        // Few distinct values, so that there are ties.
        let x: Vec<f32> = values(rng, inputs * channels).iter().map(|x| (x * 3.0).round()).collect();
        let g = values(rng, outputs * channels);
        let (mut sums, mut spread, mut routed) = (vec![0.0; g.len()], vec![0.0; x.len()], vec![0.0; x.len()]);
        let (mut maxima, mut winners) = (vec![f64::NEG_INFINITY; g.len()], vec![None; g.len()]);
        for [input, output, _] in contacts(&windows) {
            for (i, j) in (0..channels).map(|channel| (input * channels + channel, output * channels + channel)) {
                sums[j] += 0.5 * f64::from(x[i]);
                spread[i] += 0.5 * f64::from(g[j]);
                if f64::from(x[i]) > maxima[j] {
                    (maxima[j], winners[j]) = (x[i].into(), Some(i));
                }
            }
        }
        winners
            .iter()
            .zip(&g)
            .filter_map(|(winner, g)| Some(((*winner)?, g)))
            .for_each(|(i, &g)| routed[i] += f64::from(g));

        let ([mut y, mut taps], mut dx, case) = ([g.len(); 2].map(unwritten), unwritten(x.len()), (windows, channels));
        pooling::sum(windows, Forward, channels, 0.5, &x, &mut y);
        assert_close(&y, &sums, 1e-6, case);
        pooling::sum(windows, Transposed, channels, 0.5, &g, &mut dx);
        assert_close(&dx, &spread, 1e-6, case);
        pooling::maximum(windows, channels, &x, &mut y, &mut taps);
        assert_close(&y, &maxima, 0.0, case);
        pooling::select(windows, Transposed, channels, &g, &taps, &mut dx);
        assert_close(&dx, &routed, 1e-6, case);
    });
}
