use nbla::prelude::*;
use nbla_examples::{Embedding, Judge};

use crate::sandbox::{Sandbox, embedded};

/// Images of two pixels, embedded as they are: `(place on a line, label)`.
fn on_a_line(points: &[(u8, u8)]) -> Embedding {
    let pixels = points.iter().flat_map(|point| [point.0, 0]).collect();
    let images = LabelledImages::new([1, 2], pixels, points.iter().map(|point| point.1).collect()).unwrap();
    Embedding::new(&images, Variable::clone).unwrap()
}

#[test]
fn the_nearest_neighbours_vote_and_the_nearest_breaks_a_tie() {
    let known = on_a_line(&[(200, 1), (30, 2), (10, 1), (201, 1), (20, 2)]);
    for (k, verdict) in [(1, 1), (2, 1), (3, 2), (5, 1), (9, 1)] {
        assert_eq!(on_a_line(&[(0, verdict)]).neighbour_error(&known, k), 0.0);
        assert_eq!(on_a_line(&[(0, verdict), (0, 3 - verdict)]).neighbour_error(&known, k), 0.5);
    }
}

#[test]
fn the_judge_tells_variety_from_one_digit_repeated() {
    let (sandbox, real) = (Sandbox::new(), embedded());
    sandbox.run("lenet --steps 300 --out judge");
    let judge = Judge::new(Some(&sandbox.path("judge/parameters.safetensors")), &real, &real).unwrap();
    let covered = |images: LabelledImages| judge.assess(|_| images.all().unwrap().0).unwrap()[0].to_string();
    assert_eq!(covered(real.sample_per_class(10)), "10");
    assert_eq!(covered(real.select([0; 100])), "1");
}
