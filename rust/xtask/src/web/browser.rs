//! Headless Chromium, driven through its DevTools protocol.

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, ErrorKind};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tungstenite::WebSocket;

const FLAGS: &str = "--headless --remote-debugging-port=0 --no-first-run --mute-audio \
    --disable-background-networking --disable-component-update --disable-sync --disable-quic \
    --use-angle=swiftshader --enable-unsafe-swiftshader --autoplay-policy=no-user-gesture-required";
/// How long Chromium may take to answer a command.
const PATIENCE: Duration = Duration::from_secs(120);

pub enum Event {
    /// A line of the console.
    Printed(String),
    /// The page threw an exception, or its process died.
    Failed(String),
}

pub struct Browser {
    _process: Process,
    socket: WebSocket<TcpStream>,
    tab: Value,
    session: Value,
    last_id: u64,
    events: VecDeque<Event>,
}

struct Process {
    child: Child,
    _profile: TempDir,
}

impl Browser {
    pub fn find() -> Result<PathBuf> {
        let chosen = std::env::var("CHROMIUM").ok().filter(|chosen| !chosen.is_empty());
        let names = chosen
            .as_deref()
            .map_or(vec!["chromium", "chromium-browser", "google-chrome"], |name| vec![name]);
        let found = names.into_iter().find_map(|name| which::which(name).ok());
        found.context(
            "there is no browser. Install Chromium (Debian: chromium), or set CHROMIUM to it",
        )
    }

    pub fn open(address: &str, (width, height): (u32, u32)) -> Result<Self> {
        let (process, endpoint) = Process::start()?;
        let host = endpoint.split('/').nth(2).context("Chromium gave no address")?;
        let (socket, _) = tungstenite::client(&endpoint, TcpStream::connect(host)?)?;
        let (tab, session, events) = (Value::Null, Value::Null, VecDeque::new());
        let mut browser = Self { _process: process, socket, tab, session, last_id: 0, events };
        browser.tab = browser.new_tab()?;
        let attach = json!({ "targetId": browser.tab, "flatten": true });
        browser.session = browser.call("Target.attachToTarget", attach)?["sessionId"].take();
        for domain in ["Runtime", "Log", "Inspector"] {
            browser.call(&format!("{domain}.enable"), json!({}))?;
        }
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", screen)?;
        browser.call("Page.navigate", json!({ "url": address }))?;
        Ok(browser)
    }

    /// `None` once the deadline has passed.
    pub fn next_event(&mut self, deadline: Instant) -> Result<Option<Event>> {
        while self.events.is_empty() && self.receive(deadline)?.is_some() {}
        Ok(self.events.pop_front())
    }

    pub fn reload(&mut self) -> Result<()> {
        self.call("Page.reload", json!({})).map(drop)
    }

    /// Puts another tab in front.
    pub fn hide_for(&mut self, time: Duration) -> Result<()> {
        let other = self.new_tab()?;
        std::thread::sleep(time);
        self.call("Target.activateTarget", json!({ "targetId": self.tab }))?;
        self.call("Target.closeTarget", json!({ "targetId": other })).map(drop)
    }

    fn new_tab(&mut self) -> Result<Value> {
        Ok(self.call("Target.createTarget", json!({ "url": "about:blank" }))?["targetId"].take())
    }

    fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.last_id += 1;
        let mut command = json!({ "id": self.last_id, "method": method, "params": parameters });
        if !method.starts_with("Target.") {
            command["sessionId"] = self.session.clone();
        }
        self.socket.send(command.to_string().into())?;
        let deadline = Instant::now() + PATIENCE;
        while let Some(mut message) = self.receive(deadline)? {
            match &message["error"] {
                _ if message["id"] != self.last_id => {}
                Value::Null => return Ok(message["result"].take()),
                error => bail!("Chromium refused {method}: {error}"),
            }
        }
        bail!("Chromium did not answer {method}")
    }

    /// The next message, with any event in it noted. `None` once the deadline has passed.
    fn receive(&mut self, deadline: Instant) -> Result<Option<Value>> {
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Ok(None);
        }
        self.socket.get_ref().set_read_timeout(Some(left))?;
        let is_late = |kind| matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut);
        let message: Value = match self.socket.read() {
            Err(tungstenite::Error::Io(error)) if is_late(error.kind()) => return Ok(None),
            message => serde_json::from_slice(&message?.into_data())?,
        };
        self.events.extend(event(&message));
        Ok(Some(message))
    }
}

fn event(message: &Value) -> Option<Event> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let shown = |object: &Value| text(object.get("description").unwrap_or(&object["value"]));
    let details = &message["params"];
    Some(match message["method"].as_str()? {
        "Runtime.consoleAPICalled" => Event::Printed(
            details["args"].as_array()?.iter().map(shown).collect::<Vec<_>>().join(" "),
        ),
        // What the browser itself says, such as a file that is missing or a WebGL error.
        "Log.entryAdded" => {
            let entry = &details["entry"];
            Event::Printed(format!(
                "{}: {}",
                text(&entry["level"]).to_uppercase(),
                text(&entry["text"])
            ))
        }
        "Runtime.exceptionThrown" => {
            Event::Failed(shown(&details["exceptionDetails"]["exception"]))
        }
        "Inspector.targetCrashed" => Event::Failed("the tab crashed".into()),
        _ => return None,
    })
}

impl Process {
    /// Also returns the address of its DevTools socket.
    fn start() -> Result<(Self, String)> {
        let (mut chromium, profile) = (Command::new(Browser::find()?), tempfile::tempdir()?);
        chromium.args(FLAGS.split_whitespace());
        chromium.arg(format!("--user-data-dir={}", profile.path().display()));
        // Its sandbox refuses to start for root, which is who a container runs as.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&profile.path().metadata()?) == 0 {
            chromium.arg("--no-sandbox");
        }
        let child = chromium.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let mut process = Self { child, _profile: profile };
        let log = process.child.stderr.take().context("Chromium has no output")?;
        let mut lines = BufReader::new(log).lines().map_while(Result::ok);
        let endpoint =
            lines.find_map(|line| Some(line.strip_prefix("DevTools listening on ")?.to_owned()));
        // A full pipe would stall Chromium.
        std::thread::spawn(|| lines.for_each(drop));
        Ok((process, endpoint.context("Chromium did not start")?))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
