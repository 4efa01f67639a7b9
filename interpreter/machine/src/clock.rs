//! The counted clock.
//!
//! *Work* is what a real CPC would have spent computing. *Time* is what TIME, the timers and the
//! sound chip see. At speed 1 they advance together; at speed N time gains 1/N of the work; at
//! full speed work takes no time at all, and the host hands the time in.

use std::num::NonZeroU32;

/// Microseconds.
pub type Micros = u64;

/// One television frame: 312 lines of 64 µs.
pub const FRAME: Micros = 19_968;

/// The interval between interrupts, which TIME counts.
pub const TICK: Micros = FRAME / 6;

/// How fast statements run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Speed {
    /// So many times as fast as a CPC.
    Times(NonZeroU32),
    /// As fast as the host can go.
    Max,
}

impl Speed {
    /// The pace of a real CPC.
    pub const CPC: Self = Self::Times(NonZeroU32::MIN);
}

/// Machine time, and the work that moves it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Clock {
    work: Micros,
    speed: Speed,
    /// The time and the work when time last moved other than by work.
    base_time: Micros,
    base_work: Micros,
}

impl Default for Clock {
    fn default() -> Self {
        Self { work: 0, speed: Speed::CPC, base_time: 0, base_work: 0 }
    }
}

impl Clock {
    /// Machine time since power-on.
    #[inline]
    pub fn now(&self) -> Micros {
        match self.speed {
            Speed::Times(factor) => self.base_time + (self.work - self.base_work) / u64::from(factor.get()),
            Speed::Max => self.base_time,
        }
    }

    /// All the work charged so far.
    #[inline]
    pub fn work(&self) -> Micros {
        self.work
    }

    /// Counts work that takes a real CPC `cost`.
    #[inline]
    pub fn charge(&mut self, cost: Micros) {
        self.work += cost;
    }

    /// Charges a busy wait for the next frame, which speeds up with the statements.
    pub fn charge_to_frame(&mut self) {
        let phase = if self.speed == Speed::CPC { self.now() } else { self.work };
        self.charge(FRAME - phase % FRAME);
    }

    /// When the next frame flyback begins.
    pub fn next_frame(&self) -> Micros {
        (self.now() / FRAME + 1) * FRAME
    }

    /// Lets idle time pass. A time already reached changes nothing.
    pub fn advance_to(&mut self, time: Micros) {
        if time > self.now() {
            (self.base_time, self.base_work) = (time, self.work);
        }
    }

    /// The value of [`work`](Self::work) at which work alone brings the clock to `time`.
    pub fn work_at(&self, time: Micros) -> Micros {
        match self.speed {
            _ if time <= self.now() => self.work,
            Speed::Times(factor) => {
                self.base_work.saturating_add((time - self.base_time).saturating_mul(factor.get().into()))
            }
            Speed::Max => Micros::MAX,
        }
    }

    /// The present speed.
    #[inline]
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Changes the speed from now on.
    pub fn set_speed(&mut self, speed: Speed) {
        (self.base_time, self.base_work, self.speed) = (self.now(), self.work, speed);
    }
}
