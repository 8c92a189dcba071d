//! Evaluating a model that scores the ten classes.

use nbla::prelude::*;

use crate::{EVALUATION_BATCH, Metric};

/// How many misread images a report shows.
const SHOWN: usize = 42;

/// The share of `images` whose label does not get the best score.
pub fn error_rate(name: &str, images: &LabelledImages, model: impl Fn(&Variable) -> Variable) -> nbla::Result<Metric> {
    Ok(Metric::fraction(name, images.average(EVALUATION_BATCH, |(x, t)| model(&x).top_n_error(t, 1))?))
}

/// Adds the first of `images` that `model` gets wrong to the report.
pub fn show_misread(
    report: &mut Report,
    images: &LabelledImages,
    model: impl Fn(&Variable) -> Variable,
) -> nbla::Result<()> {
    let mut misread = Vec::new();
    for batch in images.batches(EVALUATION_BATCH) {
        let (x, t) = batch?;
        let guesses = no_grad(|| model(&x)).argmax(1).cast(DType::I32).to_vec::<i32>();
        for (row, (guess, label)) in guesses.into_iter().zip(t.to_vec::<i32>()).enumerate() {
            if guess != label {
                misread.push((format!("{label} as {guess}"), Picture::tile(&x.slice(row..=row).value(), 1)));
            }
        }
        if misread.len() > SHOWN {
            break;
        }
    }
    let title = if misread.len() > SHOWN { "The first of the misread images" } else { "All the misread images" };
    report.gallery(title, misread.into_iter().take(SHOWN));
    Ok(())
}
