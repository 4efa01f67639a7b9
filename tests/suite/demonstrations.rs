//! The demonstration programs: what each has drawn and played after a while, and how it is left.

use std::collections::HashSet;

use locobas_tests::Image;
use serde_json::Value;

use crate::sandbox;

/// The screen and the report after so many seconds.
fn watch(program: &str, keys: &str, seconds: &str) -> (Image, Value) {
    let sandbox = sandbox();
    let outputs = ["--screenshot", "screen.png", "--report", "report.json"];
    let run = ["run", program, "--headless", "--keys", keys, "--max-time", seconds];
    sandbox.run(&[&run[..], &outputs].concat()).exits(4);
    (Image::from_png(&sandbox.read("screen.png")), sandbox.json("report.json"))
}

fn colours(screen: &Image) -> usize {
    screen.pixels.iter().collect::<HashSet<_>>().len()
}

/// The values that a channel's period or noise took, in order, leaving out silence.
fn heard(report: &Value, channel: &str, field: &str) -> Vec<u64> {
    let changes = report["sound"].as_array().unwrap().iter().filter(|change| change["channel"] == channel);
    let mut values: Vec<_> =
        changes.filter_map(|change| change[field].as_u64()).filter(|&it| it > 0).collect();
    values.dedup();
    values
}

#[test]
fn the_whirl_moves_by_its_inks_alone() {
    let [(before, _), (after, report)] = ["20", "20.6"].map(|seconds| watch("demo-whirl", "", seconds));
    let drawn = |screen: &Image| screen.pixels.iter().map(|&colour| colour != 0).collect::<Vec<_>>();
    assert!(before != after && drawn(&before) == drawn(&after));
    assert!(colours(&after) > 12);
    assert_eq!(heard(&report, "B", "period")[..4], [568, 716, 478, 638]);
}

#[test]
fn the_round_has_its_tune_in_three_octaves() {
    let (screen, report) = watch("demo-round", "", "15");
    assert_eq!(heard(&report, "B", "period")[..4], [239, 213, 190, 239]);
    assert_eq!(heard(&report, "A", "period")[..4], [120, 107, 95, 120]);
    assert_eq!(heard(&report, "C", "period")[..4], [478, 426, 380, 478]);
    assert_eq!(colours(&screen), 4);
}

#[test]
fn the_clock_is_set_keeps_time_and_chimes() {
    let seconds_past_eleven = |seconds| {
        let (_, report) = watch("demo-clock", "hmm", seconds);
        assert_eq!(heard(&report, "A", "period"), [190]);
        let last_row = report["screen"][24].as_str().unwrap();
        let (minutes, seconds) = last_row.split_once(" 11:").unwrap().1.split_once(':').unwrap();
        minutes.parse::<u32>().unwrap() * 60 + seconds.parse::<u32>().unwrap()
    };
    assert_eq!(seconds_past_eleven("60") - seconds_past_eleven("30"), 30);
}

#[test]
fn the_fireworks_whistle_bang_and_light_the_sky() {
    let (screen, report) = watch("demo-fireworks", "", "20");
    assert!(heard(&report, "B", "period")[..25].is_sorted_by(|a, b| a > b));
    assert!(heard(&report, "B", "noise").len() > 2);
    let sparks = screen.pixels[..screen.width * 280].iter().filter(|&&colour| colour != 0).count();
    assert!(sparks > 3000, "{sparks}");
}

#[test]
fn q_leaves_each_with_the_usual_blue_screen() {
    for program in ["demo-whirl", "demo-round", "demo-clock", "demo-fireworks"] {
        let sandbox = sandbox();
        sandbox.run(&["run", program, "--headless", "--keys", "q", "--screenshot", "end.png"]).exits(0);
        let screen = Image::from_png(&sandbox.read("end.png"));
        assert!(screen.pixels.iter().all(|&colour| colour == 0x80), "{program}");
    }
}
