//! End-to-end tests of the `croupier` program, a module for each command or concern.

mod docs;
mod generate;
mod input;
mod kakuro;
mod mahjong;
mod output;
mod poker;
mod sandbox;
mod showdown;
