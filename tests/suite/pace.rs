//! The cost model, held closer to the recorded seconds than the tenth that a case allows.

use crate::sandbox;

fn seconds(listing: &str, options: &[&str]) -> f64 {
    let sandbox = sandbox();
    sandbox.run_listing(listing, &[&["--report", "r.json"], options].concat()).exits(0);
    sandbox.json("r.json")["seconds"].as_f64().unwrap()
}

#[test]
fn timed_cases_are_within_4_percent() {
    for file in [include_str!("../cases/pace.cases"), include_str!("../cases/timing.cases")] {
        for case in file.split("=== ").skip(1) {
            let (name, rest) = case.split_once('\n').unwrap();
            let (listing, recorded) = rest.split_once("--- seconds\n").unwrap();
            let ratio = seconds(listing, &[]) / recorded.trim().parse::<f64>().unwrap();
            assert!((ratio - 1.0).abs() <= 0.04, "{name} takes {ratio:.3} of its recorded time");
        }
    }
}

#[test]
fn sound_that_plays_during_a_wait_delays_nothing_afterwards() {
    let listing = |duration| {
        format!("10 ENT -1,100,1,1:SOUND 7,200,{duration},7,0,1\n20 FOR i=1 TO 50:FRAME:NEXT\n30 a=SQR(2)\n")
    };
    assert_eq!(seconds(&listing(90), &[]), seconds(&listing(10), &[]));
}

#[test]
fn a_numbered_speed_divides_the_time() {
    let listing = "10 FOR i=1 TO 300:a$=STR$(SQR(i)):NEXT\n";
    let ratio = seconds(listing, &[]) / seconds(listing, &["--speed", "4"]);
    assert!((ratio - 4.0).abs() < 0.001, "{ratio}");
}
