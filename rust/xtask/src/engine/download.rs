//! Downloading an official Godot release into the cache.

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const USUAL_RELEASE: &str = "4.6.3-stable";
const RELEASES_URL: &str = "https://github.com/godotengine/godot/releases/download";

pub struct Release {
    name: String,
    releases_url: String,
}

impl Release {
    pub fn named(name: &str) -> Self {
        let releases_url = super::variable("HEFT_GODOT_MIRROR").unwrap_or(RELEASES_URL.into());
        Self { name: name.into(), releases_url }
    }

    pub fn cached_engine(&self, cache: &Path) -> Option<PathBuf> {
        let executable = cache.join(&self.name).join(self.names(OS, ARCH).ok()?.1);
        executable.is_file().then_some(executable)
    }

    pub fn engine(&self, cache: &Path) -> Result<PathBuf> {
        let (archive, executable) = self.names(OS, ARCH)?;
        self.unpack(&archive, &cache.join(&self.name), &mut io::stderr())?;
        Ok(cache.join(&self.name).join(executable))
    }

    /// Where an export template is, or will be once [`Self::fetch_templates`] has run.
    pub fn template(&self, cache: &Path, file: &str) -> PathBuf {
        self.templates(cache).join("templates").join(file)
    }

    pub fn fetch_templates(&self, cache: &Path) -> Result<()> {
        let archive = format!("Godot_v{}_export_templates.tpz", self.name);
        self.unpack(&archive, &self.templates(cache), &mut io::stderr())
    }

    fn templates(&self, cache: &Path) -> PathBuf {
        cache.join(format!("{}-templates", self.name))
    }

    /// The release's archive for a system, and the executable inside it.
    fn names(&self, os: &str, arch: &str) -> Result<(String, String)> {
        let stem = format!("Godot_v{}_", self.name);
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

    /// Does nothing if `folder` is there already.
    fn unpack(&self, archive: &str, folder: &Path, progress: &mut impl Write) -> Result<()> {
        if folder.is_dir() {
            return Ok(());
        }
        let cache = folder.parent().context("the cache has no folder")?;
        fs::create_dir_all(cache)?;
        let file = self.download(archive, tempfile::tempfile_in(cache)?, progress)?;
        // Unpacked aside and then renamed, so that an interrupted run leaves no half of an engine.
        let unpacked = tempfile::tempdir_in(cache)?;
        zip::ZipArchive::new(file)?.extract(unpacked.path())?;
        Ok(fs::rename(unpacked.path(), folder)?)
    }

    fn download(&self, archive: &str, mut file: File, progress: &mut impl Write) -> Result<File> {
        let sums = self.get("SHA512-SUMS.txt")?.read_to_string()?;
        let expected = sums.lines().find_map(|line| line.trim_end().strip_suffix(archive));
        let expected =
            expected.with_context(|| format!("the release lists no checksum for {archive}"))?;

        let body = self.get(archive)?;
        let total = body.content_length().unwrap_or(0) as f64 / 1e6;
        let mut reader = body.into_reader();
        while io::copy(&mut reader.by_ref().take(1_000_000), &mut file)
            .context("the download broke off")?
            > 0
        {
            let done = file.stream_position()? as f64 / 1e6;
            write!(progress, "\rDownloading {archive}: {done:.0} of {total:.0} MB")?;
        }
        writeln!(progress)?;
        let mut digest = Sha512::new();
        file.rewind()?;
        io::copy(&mut file, &mut digest)?;
        let is_whole = format!("{:x}", digest.finalize()) == expected.trim();
        ensure!(is_whole, "{archive} does not match its checksum, so it was discarded");
        Ok(file)
    }

    fn get(&self, file: &str) -> Result<ureq::Body> {
        let url = format!("{}/{}/{file}", self.releases_url.trim_end_matches('/'), self.name);
        let request =
            ureq::get(&url).config().timeout_connect(Some(Duration::from_secs(30))).build();
        Ok(request.call().with_context(|| format!("cannot download {url}"))?.into_body())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{BufRead, BufReader, Cursor};
    use std::net::TcpListener;

    /// Serves a release on loopback, whose archive `name` holds one file.
    fn serve(name: String, executable: &str, corrupt: bool) -> Release {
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
                assert_eq!(request[0], format!("GET /{USUAL_RELEASE}/{file} HTTP/1.1"));
                write!(
                    stream,
                    "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                    body.len()
                )
                .unwrap();
                stream.write_all(&body).unwrap();
            }
        });
        Release { name: USUAL_RELEASE.into(), releases_url: address }
    }

    fn fetch_engine(cache: &Path, corrupt: bool, progress: &mut Vec<u8>) -> Result<PathBuf> {
        let (archive, executable) = Release::named(USUAL_RELEASE).names(OS, ARCH)?;
        let release = serve(archive.clone(), &executable, corrupt);
        release.unpack(&archive, &cache.join(USUAL_RELEASE), progress)?;
        release.engine(cache)
    }

    fn cached(cache: &Path) -> Option<PathBuf> {
        Release::named(USUAL_RELEASE).cached_engine(cache)
    }

    #[test]
    fn downloads_the_export_templates() {
        let cache = tempfile::tempdir().unwrap();
        let archive = format!("Godot_v{USUAL_RELEASE}_export_templates.tpz");
        let release = serve(archive, "templates/web_dlink_debug.zip", false);
        release.fetch_templates(cache.path()).unwrap();
        assert!(release.template(cache.path(), "web_dlink_debug.zip").is_file());
    }

    #[test]
    fn downloads_checks_and_caches_a_release() {
        let (cache, mut progress) = (tempfile::tempdir().unwrap(), Vec::new());
        let engine = fetch_engine(cache.path(), false, &mut progress).unwrap();
        assert_eq!(fs::read(&engine).unwrap(), b"an engine");
        #[cfg(unix)]
        assert_ne!(std::os::unix::fs::MetadataExt::mode(&engine.metadata().unwrap()) & 0o100, 0);
        assert_eq!(cached(cache.path()), Some(engine));
        assert!(String::from_utf8(progress).unwrap().contains("Downloading Godot_v"));
    }

    #[test]
    fn a_bad_checksum_caches_nothing() {
        let cache = tempfile::tempdir().unwrap();
        let error = fetch_engine(cache.path(), true, &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains("checksum"));
        assert_eq!(cached(cache.path()), None);
    }
}
