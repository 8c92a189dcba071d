use nbla::prelude::*;
use nbla_core::{random, with_auto_forward};

fn draw() -> Array {
    Variable::randn([4]).value()
}

#[test]
fn a_seed_or_a_restored_state_repeats_the_draws() {
    let seeded = |seed| random::with_seed(seed, || [draw(), draw()]);
    assert_eq!(seeded(1), seeded(1));
    assert_ne!(seeded(1), seeded(2));
    assert_ne!(seeded(1)[0], seeded(1)[1]);
    random::with_seed(1, || {
        _ = draw();
        let (state, next) = (random::state(), draw());
        random::set_state(state);
        assert_eq!(draw(), next);
    });
}

#[test]
fn a_scoped_stream_does_not_move_the_one_outside() {
    let interrupted = random::with_seed(1, || {
        _ = random::with_seed(2, draw);
        draw()
    });
    assert_eq!(interrupted, random::with_seed(1, draw));
}

#[test]
fn a_static_node_takes_its_count_each_time_that_it_runs() {
    let replayed = random::with_seed(1, || {
        let noise = with_auto_forward(false, || Variable::randn([4]));
        [(); 2].map(|()| {
            noise.forward();
            noise.value()
        })
    });
    assert_eq!(replayed, random::with_seed(1, || [draw(), draw()]));
}
