//! Tests of the safe interface.
