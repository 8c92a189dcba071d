use crate::sandbox::Sandbox;

/// Runs a trainer for ten steps: dynamically, statically, and with a stop in between on another number of threads.
fn check(sandbox: &Sandbox, trainer: &str, losses: &[&str], metrics: &[&str], shows: &str) {
    let line = format!("{trainer} --data small --steps 10 --batch-size 16");
    sandbox.run(&format!("{line} --out dynamic --threads 2"));
    sandbox.run(&format!("{line} --out static --static"));
    sandbox.run(&format!("{line} --out resumed --threads 1 --stop-at 4"));
    assert!(sandbox.run(&format!("{line} --out resumed --threads 1 --resume")).contains("Resuming after step 4"));

    assert!(sandbox.same_parameters("dynamic", "resumed"));
    assert_eq!(sandbox.summary("dynamic")["metrics"], sandbox.summary("resumed")["metrics"]);
    for loss in losses {
        let curve = |run: &str| -> Vec<f64> {
            let lines = sandbox.text(&format!("{run}/{loss}.series.txt"));
            lines.lines().map(|line| line.split_once(' ').unwrap().1.parse().unwrap()).collect()
        };
        let (eager, replayed) = (curve("dynamic"), curve("static"));
        assert_eq!((eager.len(), replayed.len(), &eager), (10, 10, &curve("resumed")));
        assert!(eager.iter().zip(&replayed).all(|(a, b)| (a - b).abs() <= 1e-4), "{eager:?} against {replayed:?}");
    }
    for mode in ["dynamic", "static"] {
        let summary = sandbox.summary(mode);
        assert!(summary["mode"] == mode && summary["steps"] == 10 && summary["seconds"].is_f64());
        assert!(metrics.iter().all(|metric| summary["metrics"][metric].is_number()), "{summary}");
        assert!(sandbox.text(&format!("{mode}/report.html")).contains(shows));
    }
}

#[test]
fn lenet_is_the_same_in_both_modes_and_after_resuming() {
    check(&Sandbox::new(), "lenet", &["loss"], &["test_error"], "misread");
}

#[test]
fn resnet_is_the_same_in_both_modes_and_after_resuming() {
    check(&Sandbox::new(), "resnet", &["loss"], &["test_error"], "misread");
}

#[test]
fn vae_is_the_same_in_both_modes_and_after_resuming() {
    check(&Sandbox::new(), "vae", &["negative-ELBO"], &["test_negative_elbo"], "reconstruction");
}

#[test]
fn siamese_is_the_same_in_both_modes_and_after_resuming() {
    check(&Sandbox::new(), "siamese", &["loss"], &["test_knn_error"], "in the plane");
}

#[test]
fn vat_is_the_same_in_both_modes_and_after_resuming() {
    let (sandbox, losses) = (Sandbox::new(), ["labelled-loss", "adversarial-loss"]);
    check(&sandbox, "vat --baseline", &losses, &["test_error", "baseline_test_error"], "baseline test error");
    sandbox.run("vat --data small --steps 10 --batch-size 16 --out alone");
    assert!(sandbox.same_parameters("dynamic", "alone"));
}

#[test]
fn dcgan_is_the_same_in_both_modes_and_after_resuming() {
    let (sandbox, losses) = (Sandbox::new(), ["generator-loss", "discriminator-loss"]);
    sandbox.run("lenet --data small --steps 1 --batch-size 16 --out judge");
    let trainer = "dcgan --judge judge/parameters.safetensors";
    check(&sandbox, trainer, &losses, &["classes_covered", "confident_fraction"], "after 10 steps");
    sandbox.fails("dcgan --judge dynamic/parameters.safetensors", &["dynamic/parameters.safetensors", "conv1/conv/W"]);
}

#[test]
fn lenet_learns_from_the_embedded_sample() {
    let sandbox = Sandbox::new();
    let error = |steps: u32| {
        let output = sandbox.run(&format!("lenet --steps {steps} --out {steps}"));
        assert!(output.contains("10000 training and 2000 test images from the embedded sample"));
        sandbox.summary(&steps.to_string())["metrics"]["test_error"].as_f64().unwrap()
    };
    assert!(error(0) > 0.7 && error(300) < 0.1);
}
