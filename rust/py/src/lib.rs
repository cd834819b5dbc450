//! Python bindings for `semdom-core`, and nothing else.
