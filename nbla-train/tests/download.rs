use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use nbla_train::data::Download;
use tempfile::{TempDir, tempdir};

use crate::{assert_fails, gzip};

/// The digest of "abc", from FIPS 180.
const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

fn reply(status: &str, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len()).as_bytes(), body]
        .concat()
}

fn whole() -> Vec<u8> {
    reply("200 OK", &gzip(b"abc"))
}

fn interrupted() -> Vec<u8> {
    whole()[..whole().len() - 12].to_vec()
}

/// A loopback server that gives the `replies` in turn. Its thread returns the paths that were asked for.
fn serve(replies: Vec<Vec<u8>>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let answer = move |reply: Vec<u8>| {
        let (mut stream, _) = listener.accept().unwrap();
        let request: Vec<_> =
            BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        stream.write_all(&reply).unwrap();
        request[0].split(' ').nth(1).unwrap().to_owned()
    };
    (url, thread::spawn(move || replies.into_iter().map(answer).collect()))
}

fn letters(mirrors: &[&str], cache: &TempDir) -> Download {
    Download::new("letters", mirrors).file("a", 3, ABC).file("b", 3, ABC).cache(cache.path())
}

#[test]
fn files_are_fetched_once_and_again_only_if_damaged() {
    let ((url, server), cache) = (serve(vec![whole(); 3]), tempdir().unwrap());
    let download = letters(&[&url], &cache);
    let folder = download.fetch().unwrap();
    download.fetch_reporting(|url| panic!("{url} is in the cache")).unwrap();
    fs::write(folder.join("b"), "abd").unwrap();
    download.fetch().unwrap();
    assert_eq!(fs::read(cache.path().join("letters/b")).unwrap(), b"abc");
    assert_eq!(server.join().unwrap(), ["/a.gz", "/b.gz", "/b.gz"]);
}

#[test]
fn an_interrupted_download_leaves_only_whole_files_and_continues() {
    let replies = [vec![interrupted(), whole()], vec![interrupted(); 3], vec![whole()]].concat();
    let ((url, server), cache) = (serve(replies), tempdir().unwrap());
    assert_fails(letters(&[&url], &cache).fetch(), &["cannot download b", &url]);
    assert_eq!(fs::read_dir(cache.path().join("letters")).unwrap().count(), 1);
    assert_eq!(fs::read(letters(&[&url], &cache).fetch().unwrap().join("b")).unwrap(), b"abc");
    assert_eq!(server.join().unwrap(), ["/a.gz", "/a.gz", "/b.gz", "/b.gz", "/b.gz", "/b.gz"]);
}

#[test]
fn wrong_contents_are_never_stored() {
    for (wrong, cause) in [
        (reply("200 OK", &gzip(b"abd")), "checksum"),
        (reply("200 OK", &gzip(&[b'a'; 100_000])), "checksum"),
        (reply("200 OK", b"<html>Please sign in</html>"), "gzip"),
        (reply("404 Not Found", b""), "404"),
    ] {
        let ((url, _), cache) = (serve(vec![wrong; 3]), tempdir().unwrap());
        assert_fails(Download::mnist().mirror(&url).cache(cache.path()).fetch(), &["train-images", cause]);
        assert_eq!(fs::read_dir(cache.path().join("mnist")).unwrap().count(), 0);
    }
}

#[test]
fn a_mirror_that_fails_gives_way_to_the_next() {
    let ((broken, _), (working, server)) = (serve(vec![reply("503 Busy", b""); 2]), serve(vec![whole(); 2]));
    letters(&[&broken, &format!("{working}/data/")], &tempdir().unwrap()).fetch().unwrap();
    assert_eq!(server.join().unwrap(), ["/data/a.gz", "/data/b.gz"]);
}
