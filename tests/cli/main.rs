//! End-to-end tests of the `croupier` program, a module for each command or concern.

mod cards;
mod data_sets;
mod discard;
mod docs;
mod equity;
mod export;
mod faults;
#[cfg(all(feature = "parquet", feature = "workbooks"))]
mod formats;
mod generate;
mod groups;
mod help;
mod hi_lo;
mod history;
mod input;
mod inspect;
mod json;
mod kakuro;
mod mahjong;
mod mahjong_columns;
mod output;
mod partitions;
mod poker;
mod ranges;
mod reading;
mod report;
mod riichi;
mod run;
mod sandbox;
mod scripts;
mod shanten;
mod shards;
mod showdown;
mod small_parts;
mod streets;
