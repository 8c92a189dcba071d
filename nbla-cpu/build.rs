//! Tells the kernels whether they are optimised, which `debug_assertions` does not.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(unoptimised, exact_buffers)");
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
