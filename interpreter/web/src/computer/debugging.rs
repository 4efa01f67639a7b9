//! The workbench's debugger, worked by the page's buttons.

use locobas_basic::Interpreter;
use locobas_basic::inspect::{Assignment, Frame, Variable};
use locobas_workbench::debugger::{Command, Debugger, describe_frame, describe_registers};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Computer;
use super::output::excerpt;

/// An array with no more elements than this starts unfolded.
const SMALL_ARRAY: usize = 32;

/// The most elements of an array that are shown.
const MOST_ELEMENTS: usize = 1000;

#[wasm_bindgen]
impl Computer {
    /// Carries out a command, by the name of its button. It opens the debugger if need be.
    pub fn debug(&mut self, name: &str) {
        let command = match name {
            "go" => Command::RunOrPause,
            "step" => Command::Step,
            "back" => Command::StepBack,
            "over" => Command::StepOver,
            "line" => Command::NextLine,
            "rewind" => Command::RunBack,
            "slow" => Command::SlowMotion,
            _ => return self.start_debugging(true),
        };
        self.execute(command);
    }

    /// Goes to a step in the history.
    pub fn go_to(&mut self, step: f64) {
        self.execute(Command::GoTo(step as u64));
    }

    /// Sets these breakpoints and no others. One that is set while a program runs takes effect at once.
    pub fn set_breakpoints(&mut self, lines: Vec<u16>) {
        self.breakpoints = lines;
        if let Some((debugger, _)) = self.session.debugger() {
            debugger.set_breakpoints(&self.breakpoints);
        } else if !self.is_ready() {
            self.start_debugging(false);
        }
    }

    /// Starts or stops watching a variable.
    pub fn toggle_watch(&mut self, name: &str) {
        if let Some((debugger, _)) = self.session.debugger() {
            debugger.toggle_watch(name);
        }
    }

    /// Lets the program run on.
    pub fn close_debugger(&mut self) {
        if self.session.debugger().is_some() {
            self.session.toggle_debugger();
        }
    }

    /// What the panel shows, or `null` if the debugger is closed. The user has folded or unfolded the `toggled` arrays.
    pub fn debug_view(&mut self, toggled: Vec<String>) -> String {
        self.session
            .debugger()
            .map_or(Value::Null, |(debugger, real)| view(debugger, real, &toggled))
            .to_string()
    }
}

impl Computer {
    /// Opens the debugger if there is anything for it to stop at.
    pub(super) fn start_debugging(&mut self, paused: bool) {
        if paused || !self.breakpoints.is_empty() {
            self.execute(if paused { Command::Step } else { Command::Run });
        }
    }

    fn execute(&mut self, command: Command) {
        if self.session.debugger().is_none() {
            self.session.toggle_debugger();
        }
        if let Some((debugger, real)) = self.session.debugger() {
            debugger.set_breakpoints(&self.breakpoints);
            debugger.execute(command, real);
        }
    }
}

fn view(debugger: &Debugger, real: &Interpreter, toggled: &[String]) -> Value {
    let viewed = debugger.viewed(real);
    let fresh = viewed.assignments();
    let (simple, arrays): (Vec<_>, Vec<_>) =
        viewed.variables(|_| true).into_iter().partition(|it| it.sizes.is_empty());
    let array = |array: &Variable| {
        let name = array.name_of(array.values.len() - 1);
        let is_unfolded = (array.values.len() <= SMALL_ARRAY) != toggled.contains(&name);
        let shown = if is_unfolded { array.values.len().min(MOST_ELEMENTS) } else { 0 };
        let elements: Value = (0..shown).map(|index| value(array, index, &fresh)).collect();
        json!({ "name": name, "size": array.values.len(), "elements": elements })
    };
    let frame = |frame: Frame| json!(describe_frame(frame));
    let statement = debugger.statement();
    let processor = debugger.instruction(real).map(|next| {
        let entry = next.entry.map_or(String::new(), |entry| format!(" ; {entry}"));
        json!({ "instruction": format!("&{:04X} {}{entry}", next.address, next.text), "registers": describe_registers(viewed) })
    });
    json!({
        "paused": debugger.is_paused(),
        "held": debugger.holds(),
        "wantsKey": debugger.wants_key(),
        "first": debugger.span().start(),
        "last": debugger.span().end(),
        "position": debugger.position(),
        "line": statement.map(|statement| statement.line),
        "excerpt": statement.and_then(|it| viewed.excerpt(it)).map(|it| excerpt(&it.source, it.columns)),
        "state": debugger.state_in_words(real),
        "processor": processor,
        "note": debugger.note(),
        "variables": simple.iter().map(|variable| value(variable, 0, &fresh)).collect::<Value>(),
        "arrays": arrays.iter().map(array).collect::<Value>(),
        "stack": viewed.frames().into_iter().rev().map(frame).collect::<Value>(),
        "watches": debugger.watches(),
    })
}

fn value(variable: &Variable, index: usize, fresh: &[Assignment]) -> Value {
    let name = variable.name_of(index);
    json!({ "value": variable.values[index].to_string(), "fresh": fresh.iter().any(|it| it.name == name), "name": name })
}
