//! Serving an export's folder on loopback.

use anyhow::{Context, Result, anyhow, ensure};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use tiny_http::{Header, Request, Response};

/// The page prints this, and then the status, when the engine quits.
pub const EXITED: &str = "@exited";
const NO_ARGUMENTS: &str = "\"args\":[]";
/// With a fixed step there is no reason to wait for the screen, so each frame follows at once.
const UNPACED: &str = "<script>{
    const channel = new MessageChannel(), waiting = [];
    channel.port1.onmessage = () => waiting.shift()(performance.now());
    window.requestAnimationFrame = (frame) => { waiting.push(frame); channel.port2.postMessage(0); };
}</script>";

pub struct Server(Arc<tiny_http::Server>);

impl Server {
    /// The page's engine gets `arguments` as its command line.
    pub fn start(index: PathBuf, arguments: &[String]) -> Result<Self> {
        let html = fs::read_to_string(&index)?;
        ensure!(html.contains(NO_ARGUMENTS), "{} is not Godot's own page", index.display());
        let (arguments, report) = (
            serde_json::to_string(arguments)?,
            format!("(status) => console.log('{EXITED}', status)"),
        );
        let html = html.replace(NO_ARGUMENTS, &format!("\"args\":{arguments},\"onExit\":{report}"));
        let html = match arguments.contains("--fixed-fps") {
            true => html.replacen("<head>", &format!("<head>{UNPACED}"), 1),
            false => html,
        };
        let folder = index.parent().context("the page has no folder")?.to_owned();
        let server =
            Arc::new(tiny_http::Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?);
        let listener = server.clone();
        std::thread::spawn(move || {
            for request in listener.incoming_requests() {
                let name = request.url().split(['/', '?']).nth(1).unwrap_or_default();
                let contents = match name {
                    "" | "index.html" => Some(html.clone().into_bytes()),
                    // An export is one flat folder, so no name may lead out of it.
                    _ if name.contains(['\\', ':']) => None,
                    _ => fs::read(folder.join(name)).ok(),
                };
                answer(request, contents);
            }
        });
        Ok(Self(server))
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

fn answer(request: Request, contents: Option<Vec<u8>>) {
    let kind = mime_guess::from_path(request.url()).first_raw().unwrap_or("text/html");
    let status = if contents.is_some() { 200 } else { 404 };
    let mut response = Response::from_data(contents.unwrap_or_default()).with_status_code(status);
    for (name, value) in [
        ("Content-Type", kind),
        // A browser gives threads only to a page with these two.
        ("Cross-Origin-Opener-Policy", "same-origin"),
        ("Cross-Origin-Embedder-Policy", "require-corp"),
    ] {
        response.add_header(Header::from_bytes(name, value).expect("the headers are ASCII"));
    }
    // The browser may have gone.
    _ = request.respond(response);
}
