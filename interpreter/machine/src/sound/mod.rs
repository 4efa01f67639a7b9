//! The sound queues and envelopes.
