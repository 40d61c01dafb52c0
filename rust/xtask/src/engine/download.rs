//! Downloading the official Godot release into the cache.

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const RELEASE: &str = "4.6.3-stable";
const RELEASES_URL: &str = "https://github.com/godotengine/godot/releases/download";

pub fn cached(cache: &Path) -> Option<PathBuf> {
    Some(cache.join(RELEASE).join(names(OS, ARCH).ok()?.1)).filter(|path| path.is_file())
}

pub fn fetch(cache: &Path) -> Result<PathBuf> {
    let releases = std::env::var("HEFT_GODOT_MIRROR").unwrap_or(RELEASES_URL.into());
    fetch_from(&releases, cache, &mut std::io::stderr())
}

/// The release's archive for a system, and the executable inside it.
fn names(os: &str, arch: &str) -> Result<(String, String)> {
    let stem = format!("Godot_v{RELEASE}_");
    let linux = |arch| (format!("{stem}linux.{arch}.zip"), format!("{stem}linux.{arch}"));
    // On Windows only the console wrapper prints to its caller.
    let windows = |arch| (format!("{stem}{arch}.exe.zip"), format!("{stem}{arch}_console.exe"));
    Ok(match (os, arch) {
        ("linux", "x86_64") => linux("x86_64"),
        ("linux", "aarch64") => linux("arm64"),
        ("windows", "x86_64") => windows("win64"),
        ("windows", "aarch64") => windows("windows_arm64"),
        ("macos", _) => {
            (format!("{stem}macos.universal.zip"), "Godot.app/Contents/MacOS/Godot".into())
        }
        _ => bail!("there is no official Godot for {os} on {arch}"),
    })
}

fn fetch_from(releases: &str, cache: &Path, progress: &mut impl Write) -> Result<PathBuf> {
    let get = |name: &str| {
        let url = format!("{}/{RELEASE}/{name}", releases.trim_end_matches('/'));
        let request =
            ureq::get(&url).config().timeout_connect(Some(Duration::from_secs(30))).build();
        Ok::<_, anyhow::Error>(
            request.call().with_context(|| format!("cannot download {url}"))?.into_body(),
        )
    };
    let (archive, executable) = names(OS, ARCH)?;
    let sums = get("SHA512-SUMS.txt")?.read_to_string()?;
    let expected = sums.lines().find_map(|line| line.trim_end().strip_suffix(&archive));
    let expected =
        expected.with_context(|| format!("the release lists no checksum for {archive}"))?.trim();

    let body = get(&archive)?;
    let total = body.content_length().unwrap_or(0) as f64 / 1e6;
    let (mut reader, mut bytes) = (body.into_reader(), Vec::new());
    while reader
        .by_ref()
        .take(1_000_000)
        .read_to_end(&mut bytes)
        .context("the download broke off")?
        > 0
    {
        write!(
            progress,
            "\rDownloading {archive}: {:.0} of {total:.0} MB",
            bytes.len() as f64 / 1e6
        )?;
    }
    writeln!(progress)?;
    let actual = format!("{:x}", Sha512::digest(&bytes));
    ensure!(actual == expected, "{archive} does not match its checksum, so it was discarded");

    // Unpacked aside and then renamed, so that an interrupted run leaves no half of an engine.
    fs::create_dir_all(cache)?;
    let unpacked = tempfile::tempdir_in(cache)?;
    zip::ZipArchive::new(std::io::Cursor::new(bytes))?.extract(unpacked.path())?;
    fs::rename(unpacked.path(), cache.join(RELEASE))?;
    Ok(cache.join(RELEASE).join(executable))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{BufRead, BufReader, Cursor};
    use std::net::TcpListener;

    /// Serves one release on loopback, and returns its address.
    fn serve(corrupt: bool) -> String {
        let (name, executable) = names(OS, ARCH).unwrap();
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(
            executable,
            zip::write::SimpleFileOptions::default().unix_permissions(0o755),
        )
        .unwrap();
        zip.write_all(b"an engine").unwrap();
        let mut archive = zip.finish().unwrap().into_inner();
        let sums = format!("00  other.zip\n{:x}  {name}\n", Sha512::digest(&archive));
        archive[0] ^= u8::from(corrupt);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for (file, body) in [("SHA512-SUMS.txt", sums.into_bytes()), (&name, archive)] {
                let mut stream = listener.accept().unwrap().0;
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                assert_eq!(request[0], format!("GET /{RELEASE}/{file} HTTP/1.1"));
                write!(
                    stream,
                    "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                    body.len()
                )
                .unwrap();
                stream.write_all(&body).unwrap();
            }
        });
        address
    }

    #[test]
    fn downloads_checks_and_caches_a_release() {
        let (cache, mut progress) = (tempfile::tempdir().unwrap(), Vec::new());
        let engine = fetch_from(&serve(false), cache.path(), &mut progress).unwrap();
        assert_eq!(fs::read(&engine).unwrap(), b"an engine");
        #[cfg(unix)]
        assert_ne!(std::os::unix::fs::MetadataExt::mode(&engine.metadata().unwrap()) & 0o100, 0);
        assert_eq!(cached(cache.path()), Some(engine));
        assert!(String::from_utf8(progress).unwrap().contains("Downloading Godot_v"));
    }

    #[test]
    fn a_bad_checksum_caches_nothing() {
        let cache = tempfile::tempdir().unwrap();
        let error = fetch_from(&serve(true), cache.path(), &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("checksum"));
        assert_eq!(cached(cache.path()), None);
    }
}
