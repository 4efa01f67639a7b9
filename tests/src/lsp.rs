//! A bare client of the Language Server Protocol, with one file open.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

/// A running `locobas lsp`.
pub struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    /// The address of the file.
    pub const URI: &str = "file:///listing.bas";

    /// Starts the server and goes through the protocol's greeting.
    pub fn start(command: &mut Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { replies: BufReader::new(server.stdout.take().unwrap()), server };
        client.request("initialize", json!({"capabilities": {}}));
        client.notify("initialized", json!({}));
        client
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Value {
        json!(Message::read(&mut self.replies).unwrap().expect("the server has gone"))
    }

    /// Sends a notification.
    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    /// Sends a request, and gives the whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        self.receive()
    }

    /// Opens the file, and gives its diagnostics.
    pub fn open(&mut self, text: &str) -> Vec<Value> {
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": Self::URI, "version": 1, "text": text}}),
        );
        self.diagnostics()
    }

    /// Replaces the file's text, and gives its diagnostics.
    pub fn change(&mut self, text: &str) -> Vec<Value> {
        let change =
            json!({"textDocument": {"uri": Self::URI, "version": 2}, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", change);
        self.diagnostics()
    }

    fn diagnostics(&mut self) -> Vec<Value> {
        self.receive()["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Ends the session, and gives the server's exit code.
    pub fn shut_down(mut self) -> Option<i32> {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}
