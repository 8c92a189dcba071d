//! Fetching data sets into a cache folder.

use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use flate2::read::MultiGzDecoder;
use nbla_core::{Error, Result, error, write_atomically};
use sha2::{Digest, Sha256};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

/// How many times each mirror is asked for a file.
const ATTEMPTS: usize = 3;

/// Gzipped files that are fetched once, unpacked, and kept in a cache folder.
///
/// A file is stored only when it is whole and has the right SHA-256 digest, so an interrupted download leaves nothing
/// broken, and the next one fetches only the files still missing. Mirrors may be `https` or `http`, and servers are
/// checked against the system's certificates.
///
/// ```no_run
/// use nbla_train::Mnist;
/// use nbla_train::data::Download;
///
/// let mnist = Mnist::from_dir(Download::mnist().fetch()?)?;
/// # Ok::<(), nbla_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Download {
    name: String,
    mirrors: Vec<String>,
    cache: Option<PathBuf>,
    files: Vec<Expected>,
}

#[derive(Clone, Debug)]
struct Expected {
    name: String,
    length: u64,
    sha256: String,
}

impl Download {
    /// A data set without files yet, to be fetched from under the first of the `mirrors` that works.
    pub fn new(name: &str, mirrors: &[&str]) -> Self {
        let mirrors = mirrors.iter().map(|&mirror| mirror.to_owned()).collect();
        Self { name: name.to_owned(), mirrors, cache: None, files: Vec::new() }
    }

    /// MNIST's handwritten digits, by LeCun, Cortes and Burges (CC BY-SA 3.0).
    pub fn mnist() -> Self {
        let mirrors =
            ["https://ossci-datasets.s3.amazonaws.com/mnist", "https://storage.googleapis.com/cvdf-datasets/mnist"];
        Self::new("mnist", &mirrors).mnist_files([
            "ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db",
            "65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5",
            "0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7",
            "ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2",
        ])
    }

    /// Fashion-MNIST's articles of clothing, by Zalando Research (MIT licence).
    pub fn fashion_mnist() -> Self {
        let mirrors = [
            "https://storage.googleapis.com/tensorflow/tf-keras-datasets",
            "https://raw.githubusercontent.com/zalandoresearch/fashion-mnist/master/data/fashion",
        ];
        Self::new("fashion-mnist", &mirrors).mnist_files([
            "c59f468a2f672dc815687fe0f83887768d799fd8a3f3276145d20f83aa44d888",
            "bad3541b69d912435c50bb6ba87bec294ff4f6a2e1246121d8633921760443d9",
            "5b4141f0afbad91edebe8549f8fcffe087ea10ca49f1dbef5c9a5cd8815ce37b",
            "0402a96d92fd2663957122ceb108a494c5af83dab82d92729df917d7dec38c34",
        ])
    }

    /// Adds the file that is served as `name.gz`. The `length` and the hexadecimal digest are of the unpacked file.
    #[must_use]
    pub fn file(mut self, name: &str, length: u64, sha256: &str) -> Self {
        self.files.push(Expected { name: name.to_owned(), length, sha256: sha256.to_ascii_lowercase() });
        self
    }

    /// Fetches from under `url` alone.
    #[must_use]
    pub fn mirror(self, url: &str) -> Self {
        Self { mirrors: vec![url.to_owned()], ..self }
    }

    /// Keeps the data set under `folder`. The default is `$NBLA_CACHE`, or else `nbla` in the user's cache folder.
    #[must_use]
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
    }

    /// Fetches the files that the cache lacks or has damaged, and returns the folder that holds them all.
    pub fn fetch(&self) -> Result<PathBuf> {
        self.fetch_reporting(|_| {})
    }

    /// As [`fetch`](Self::fetch), and tells `report` each address before it is asked.
    pub fn fetch_reporting(&self, mut report: impl FnMut(&str)) -> Result<PathBuf> {
        let folder = self.folder()?;
        fs::create_dir_all(&folder).map_err(|cause| Error::file(&folder, cause))?;
        for file in &self.files {
            let path = folder.join(&file.name);
            if fs::File::open(&path).and_then(|cached| file.verified(cached)).is_err() {
                let contents = self.download(file, &mut report)?;
                write_atomically(&path, |file| file.write_all(&contents))?;
            }
        }
        Ok(folder)
    }

    fn mnist_files(self, [train_images, train_labels, test_images, test_labels]: [&str; 4]) -> Self {
        self.file("train-images-idx3-ubyte", 47_040_016, train_images)
            .file("train-labels-idx1-ubyte", 60_008, train_labels)
            .file("t10k-images-idx3-ubyte", 7_840_016, test_images)
            .file("t10k-labels-idx1-ubyte", 10_008, test_labels)
    }

    fn folder(&self) -> Result<PathBuf> {
        let chosen = || env::var_os("NBLA_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let cache = self.cache.clone().or_else(chosen).or_else(|| Some(dirs::cache_dir()?.join("nbla")));
        Ok(cache.ok_or_else(|| error!("this user has no cache folder; set NBLA_CACHE to one"))?.join(&self.name))
    }

    fn download(&self, file: &Expected, report: &mut impl FnMut(&str)) -> Result<Vec<u8>> {
        let agent: Agent = Agent::config_builder()
            // Only the system knows the certificate of a company's own mirror or proxy.
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .timeout_connect(Some(Duration::from_secs(10)))
            .timeout_recv_response(Some(Duration::from_secs(30)))
            .timeout_recv_body(Some(Duration::from_secs(30 * 60)))
            .build()
            .into();
        let mut failures = vec![String::new(); self.mirrors.len()];
        for _ in 0..ATTEMPTS {
            for (mirror, failure) in self.mirrors.iter().zip(&mut failures) {
                let url = format!("{}/{}.gz", mirror.trim_end_matches('/'), file.name);
                report(&url);
                let response = agent.get(&url).call().map_err(ureq::Error::into_io);
                match response
                    .and_then(|response| file.verified(MultiGzDecoder::new(response.into_body().into_reader())))
                {
                    Ok(contents) => return Ok(contents),
                    Err(cause) => *failure = format!("\n  {url}: {cause}"),
                }
            }
        }
        Err(error!("cannot download {} of {}{}", file.name, self.name, failures.concat()))
    }
}

impl Expected {
    /// Everything in `source`, if it is this file. It reads at most one byte more than the file has.
    fn verified(&self, source: impl Read) -> io::Result<Vec<u8>> {
        let mut contents = Vec::new();
        source.take(self.length.saturating_add(1)).read_to_end(&mut contents)?;
        let found: String = Sha256::digest(&contents).iter().map(|byte| format!("{byte:02x}")).collect();
        if found != self.sha256 {
            return Err(io::Error::other(format!("the SHA-256 checksum is {found}, but should be {}", self.sha256)));
        }
        Ok(contents)
    }
}

#[cfg(test)]
mod tests {
    use super::Download;

    #[test]
    fn the_known_data_sets_come_over_https() {
        let mirrors = [Download::mnist().mirrors, Download::fashion_mnist().mirrors].concat();
        assert!(mirrors.iter().all(|mirror| mirror.starts_with("https://")), "{mirrors:?}");
    }
}
