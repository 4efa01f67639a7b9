//! Machine code as a user meets it, beyond what the recorded cases show.

use crate::sandbox;

#[test]
fn a_hold_that_makes_no_sense_is_refused() {
    sandbox().run_listing("10 END", &["--hold", "47"]).exits(2).complains("KEY@FROM-TO");
}
