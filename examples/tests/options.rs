use nbla::prelude::*;

use crate::sandbox::Sandbox;

#[test]
fn bad_options_and_data_are_refused_before_a_folder_is_made() {
    let sandbox = Sandbox::new();
    sandbox.write_data("wide", &LabelledImages::new([28, 32], vec![0; 28 * 32], vec![0]).unwrap());
    sandbox.write_data("letters", &LabelledImages::new([28, 28], vec![0; 28 * 28], vec![25]).unwrap());
    sandbox.write_data("none", &LabelledImages::new([28, 28], Vec::new(), Vec::new()).unwrap());
    for (options, cause) in [
        ("--batch-size 0", "--batch-size"),
        ("--data small --batch-size 121", "120 training images"),
        ("--data small --hold-out 120", "leaves none"),
        ("--learning-rate -1", "not negative"),
        ("--learning-rate nan", "not negative"),
        ("--threads 0", "--threads"),
        ("--data nowhere", "nowhere"),
        ("--data .", "no train-images-idx3-ubyte"),
        ("--data wide", "28 by 32"),
        ("--data letters", "up to 25"),
        ("--data none", "no training images"),
    ] {
        sandbox.fails(&format!("lenet {options}"), &[cause]);
    }
    assert!(!sandbox.path("runs").exists());
}

#[cfg(feature = "download")]
#[test]
fn a_data_sets_name_downloads_it_from_the_mirror() {
    use std::io::{BufRead, BufReader, Write};

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mirror = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            let sample = include_bytes!("../data/train-labels-idx1-ubyte.gz");
            write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", sample.len()).unwrap();
            stream.write_all(sample).unwrap();
        }
    });
    let sandbox = Sandbox::new();
    for name in ["mnist", "fashion-mnist"] {
        let url = format!("{mirror}/train-images-idx3-ubyte.gz");
        sandbox.fails(&format!("lenet --data {name} --mirror {mirror}"), &[&url, "checksum"]);
        assert_eq!(sandbox.path("cache").join(name).read_dir().unwrap().count(), 0);
    }
}

#[cfg(not(feature = "download"))]
#[test]
fn a_data_sets_name_says_which_feature_downloads_it() {
    Sandbox::new().fails("lenet --data mnist", &["--features download"]);
}
