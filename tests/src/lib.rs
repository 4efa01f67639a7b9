//! What the tests of locobas share.
