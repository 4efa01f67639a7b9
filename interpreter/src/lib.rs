//! Locomotive BASIC 1.1 with its hosts and tools.
