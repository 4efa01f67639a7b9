//! The BASIC listings built into locobas.
