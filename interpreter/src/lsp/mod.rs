//! The language server: the workbench's editor services, spoken over the Language Server Protocol.

mod positions;
mod requests;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, bail};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use positions::OpenFile;

/// A longer text is not read, as a longer file is not.
const LARGEST_TEXT: usize = 4_000_000;

/// The command that renumbers the file whose address is its first argument.
const RENUMBER: &str = "locobas.renumberFile";

/// Serves one editor on standard input and output, until it says to exit.
pub(crate) fn serve() -> anyhow::Result<()> {
    let (connection, threads) = Connection::stdio();
    let (id, _) = connection
        .initialize_start()
        .context("no editor is speaking the Language Server Protocol on standard input")?;
    let about = json!({"name": "locobas", "version": env!("CARGO_PKG_VERSION")});
    connection
        .initialize_finish(id, json!({"capabilities": requests::capabilities(), "serverInfo": about}))?;
    let mut server =
        Server { connection, files: BTreeMap::new(), unchecked: BTreeSet::new(), requests_sent: 0 };
    server.run()?;
    drop(server);
    threads.join().context("the editor's messages could not be read")
}

struct Server {
    connection: Connection,
    /// The open files, by their addresses.
    files: BTreeMap<String, OpenFile>,
    /// The addresses of the files that have changed since their diagnostics were sent.
    unchecked: BTreeSet<String>,
    requests_sent: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileNotice {
    text_document: FileVersion,
    #[serde(default)]
    content_changes: Vec<ContentChange>,
}

#[derive(Deserialize)]
struct FileVersion {
    uri: String,
    version: Option<i64>,
    text: Option<String>,
}

#[derive(Deserialize)]
struct ContentChange {
    text: String,
    range: Option<positions::Range>,
}

impl Server {
    fn run(&mut self) -> anyhow::Result<()> {
        while let Ok(message) = self.connection.receiver.recv() {
            // Changes that have queued up are all applied before a file is checked, so fast typing causes no backlog.
            let mut next = Some(message);
            while let Some(message) = next {
                match message {
                    Message::Request(request) if self.connection.handle_shutdown(&request)? => return Ok(()),
                    Message::Request(request) => self.answer(request)?,
                    Message::Notification(notice) if notice.method == "exit" => {
                        bail!("the editor left without a shutdown request")
                    }
                    Message::Notification(notice) => self.notice(notice),
                    Message::Response(_) => {}
                }
                next = self.connection.receiver.try_recv().ok();
            }
            self.publish_diagnostics()?;
        }
        Ok(())
    }

    fn send(&self, message: impl Into<Message>) -> anyhow::Result<()> {
        self.connection.sender.send(message.into()).context("the editor has stopped listening")
    }

    /// A notification has no reply, so one that makes no sense can only be ignored.
    fn notice(&mut self, Notification { method, params }: Notification) {
        let Ok(FileNotice { text_document: FileVersion { uri, version, text }, content_changes }) =
            serde_json::from_value(params)
        else {
            return;
        };
        match method.as_str() {
            "textDocument/didOpen" => {
                self.files.insert(uri.clone(), OpenFile::new(text.unwrap_or_default(), version));
            }
            "textDocument/didChange" => {
                let Some(file) = self.files.get_mut(&uri) else { return };
                for ContentChange { text, range } in content_changes {
                    *file = OpenFile::new(
                        range.map_or_else(|| text.clone(), |range| file.with_change(range, &text)),
                        version,
                    );
                }
            }
            "textDocument/didClose" => drop(self.files.remove(&uri)),
            _ => return,
        }
        self.unchecked.insert(uri);
    }

    fn publish_diagnostics(&mut self) -> anyhow::Result<()> {
        for uri in std::mem::take(&mut self.unchecked) {
            let file = self.files.get(&uri);
            let diagnostics = file.map(requests::diagnostics).unwrap_or_default();
            let mut params = json!({"uri": uri, "diagnostics": diagnostics});
            if let Some(version) = file.and_then(|file| file.version) {
                params["version"] = version.into();
            }
            self.send(Notification::new("textDocument/publishDiagnostics".into(), params))?;
        }
        Ok(())
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> anyhow::Result<()> {
        let outcome = match method.as_str() {
            "workspace/executeCommand" => match requests::execute_command(&self.files, params) {
                Ok(edit) => {
                    self.requests_sent += 1;
                    let params = json!({"label": "Renumber", "edit": edit});
                    self.send(Request::new(
                        RequestId::from(self.requests_sent),
                        "workspace/applyEdit".into(),
                        params,
                    ))?;
                    Ok(Value::Null)
                }
                Err(error) => Err(error),
            },
            _ => requests::answer(&self.files, &method, params),
        };
        self.send(match outcome {
            Ok(result) => Response::new_ok(id, result),
            Err(RequestError(code, message)) => Response::new_err(id, code as i32, message),
        })
    }
}

struct RequestError(ErrorCode, String);
