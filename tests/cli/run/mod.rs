//! `run`, which keeps a folder of results up to date.

mod choosing;
mod config;
mod links;
mod messages;
mod state;

const PAIR: &str = "hand\n2h2d5c9sKd\n";
