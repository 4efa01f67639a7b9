//! The run driver, which every host and tool uses.
//!
//! A [`Session`] is one run of an interpreter, and sends its output to an [`Observer`]. Two things move a session
//! on: a [`Pacer`] keeps it in step with real time for a person to watch, and a [`Batch`] runs it as fast as it
//! will go. All three are plain values that never block, so a host can keep them between frames.

mod batch;
mod clock;
mod holds;
mod observer;
mod pacer;
mod session;

pub use batch::{Batch, KeySource, NoKeys, Typed};
pub use clock::WallClock;
pub use holds::Hold;
pub use observer::Observer;
pub use pacer::{Pacer, Pause};
pub use session::{Ended, Outcome, Plan, Session, Step};
