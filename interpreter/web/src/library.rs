//! The built-in programs and the lessons.

use locobas_machine::disc::Image;
use locobas_machine::{Micros, rgb};
use locobas_programs::{LESSONS, Lesson};
use locobas_workbench::capture::screenshot;
use locobas_workbench::driver::{Batch, NoKeys, Plan, Session};
use locobas_workbench::keys::script;
use locobas_workbench::keywords;
use locobas_workbench::link::Exercise;
use locobas_workbench::time::SECOND;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::computer::Output;
use crate::host::{BrowserClock, Result};
use crate::links::pack_exercise;
use crate::listing;

#[wasm_bindgen]
pub fn built_in_programs() -> String {
    let programs = locobas_programs::all()
        .map(|it| json!({ "name": it.name, "description": it.description, "text": it.text }));
    programs.collect::<Value>().to_string()
}

#[wasm_bindgen]
pub fn lessons() -> Result<String> {
    let lessons = (1..).zip(LESSONS).map(|(number, lesson)| describe(number, lesson));
    Ok(lessons.collect::<anyhow::Result<Value>>()?.to_string())
}

fn describe(number: usize, lesson: &Lesson) -> anyhow::Result<Value> {
    let exercises = lesson.exercises.iter().map(|it| {
        let (cases, hints) = (pack_exercise(Exercise::new(it.cases))?, Vec::from_iter(it.hints()));
        Ok(json!({ "title": it.title, "task": it.task, "start": it.start, "answer": it.answer, "hints": hints, "cases": cases }))
    });
    Ok(json!({
        "number": number,
        "name": lesson.listing.name,
        "title": lesson.listing.description,
        "page": lesson.page,
        "exercises": exercises.collect::<anyhow::Result<Value>>()?,
    }))
}

/// The screen after a headless run, for the gallery: the red, green and blue of its border, and then a PNG file.
#[wasm_bindgen]
pub fn picture_of(text: &str, keys: &str, seconds: f64) -> Result<Vec<u8>> {
    let mut interpreter = keywords::interpreter(Box::new(Image::default()));
    listing::read(text, None)?.load_into(&mut interpreter)?;
    interpreter.machine_mut().keyboard.script(&script::keys(keys)?);
    let plan = Plan { max_time: Some((seconds * SECOND as f64) as Micros), ..Plan::run() };
    let mut session = Session::new(interpreter, plan, Output::default());
    let mut batch = Batch::new(&session);
    while batch.step(&mut session, &mut NoKeys, &BrowserClock).is_none() {}
    let picture = session.machine().screenshot();
    Ok([&rgb(picture.border())[..], &screenshot::encode_smallest(&picture)?].concat())
}
