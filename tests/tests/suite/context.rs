//! What another thread gets by entering a context.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use nbla::prelude::*;
use nbla::{Context, Precision, auto_forward, is_grad_enabled, precision, random};
use nbla::{with_auto_forward, with_precision, with_shared_hook};

fn on_another_thread<T: Send>(body: impl FnOnce() -> T + Send) -> T {
    let context = Context::current();
    std::thread::scope(|scope| scope.spawn(|| context.enter(body)).join().unwrap())
}

#[test]
fn the_mode_and_the_precision_go_with_the_context() {
    let state = || (is_grad_enabled(), auto_forward(), precision());
    let inside = no_grad(|| with_auto_forward(false, || with_precision(Precision::Bf16, || on_another_thread(state))));
    assert_eq!(inside, (false, false, Precision::Bf16));
    let context = no_grad(Context::current);
    assert!(!context.enter(is_grad_enabled) && is_grad_enabled());
}

#[test]
fn threads_in_one_context_draw_from_one_stream() {
    let draw = || Variable::randn([4]).value();
    let alone = random::with_seed(3, || [draw(), draw(), draw()]);
    assert_eq!(random::with_seed(3, || [draw(), on_another_thread(draw), draw()]), alone);
}

#[test]
fn a_shared_hook_sees_the_calls_of_another_thread() {
    let events = Arc::new(AtomicUsize::new(0));
    let counted = events.clone();
    let hook = move |_: &nbla::Event| {
        counted.fetch_add(1, Relaxed);
        Ok(())
    };
    _ = with_shared_hook(hook, || on_another_thread(|| Variable::new(1.0).relu()));
    assert_eq!(events.load(Relaxed), 2);
}
