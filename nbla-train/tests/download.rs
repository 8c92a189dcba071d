use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use nbla_train::data::Download;
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use tempfile::{TempDir, tempdir};

use crate::{assert_fails, gzip, has_own_process};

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
    let answer = move |reply: Vec<u8>| answer(listener.accept().unwrap().0, &reply).unwrap();
    (url, thread::spawn(move || replies.into_iter().map(answer).collect()))
}

/// Gives `reply` to one request, and returns its path.
fn answer(mut stream: impl Read + Write, reply: &[u8]) -> Option<String> {
    let request: Vec<_> =
        BufReader::new(&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    stream.write_all(reply).ok()?;
    Some(request.first()?.split(' ').nth(1)?.to_owned())
}

/// Makes a key and a certificate for the loopback address, which are the files `key` and `certificate`.
fn certify(folder: &Path) {
    let arguments = "req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -days 2 -subj /CN=test \
                     -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    let output = Command::new("openssl").args(arguments.split(' ')).current_dir(folder).output();
    assert!(output.expect("this test needs the `openssl` command").status.success());
}

/// A loopback server that gives every file over TLS, with the certificate in `folder`.
fn serve_securely(folder: &Path) -> String {
    let certificate = CertificateDer::from_pem_file(folder.join("certificate")).unwrap();
    let key = PrivateKeyDer::from_pem_file(folder.join("key")).unwrap();
    let config = Arc::new(
        ServerConfig::builder_with_provider(default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certificate], key)
            .unwrap(),
    );
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            answer(StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream), &whole());
        }
    });
    url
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

// Only here does a variable choose the system's certificates.
#[cfg(target_os = "linux")]
#[test]
fn https_works_directly_and_by_a_redirect_if_the_server_is_trusted() {
    let (test, folder) =
        ("download::https_works_directly_and_by_a_redirect_if_the_server_is_trusted", tempdir().unwrap());
    certify(folder.path());
    if !has_own_process(test, "SSL_CERT_FILE", folder.path().join("certificate")) {
        return;
    }
    let trusted = serve_securely(Path::new(&std::env::var_os("SSL_CERT_FILE").unwrap()).parent().unwrap());
    let (moved, _) = serve(vec![reply(&format!("301 Moved\r\nLocation: {trusted}/new.gz"), b""); 2]);
    for url in [&trusted, &moved] {
        assert_eq!(fs::read(letters(&[url], &tempdir().unwrap()).fetch().unwrap().join("b")).unwrap(), b"abc");
    }
    assert_fails(letters(&[&serve_securely(folder.path())], &tempdir().unwrap()).fetch(), &["certificate"]);
}
