//! End-to-end tests of the `croupier` program, a module for each command or concern.

mod cards;
mod data_sets;
mod dialects;
mod discard;
mod docs;
mod equity;
mod export;
mod faults;
#[cfg(all(feature = "parquet", feature = "workbooks"))]
mod formats;
mod generate;
mod group_order;
mod groups;
mod headers;
mod help;
mod hi_lo;
mod history;
mod input;
mod inspect;
mod json;
mod kakuro;
mod mahjong;
mod mahjong_columns;
mod opponents;
mod output;
mod overwriting;
#[cfg(all(feature = "parquet", feature = "workbooks"))]
mod parquet_cells;
mod partitions;
mod poker;
mod poker_games;
mod ranges;
mod reading;
mod report;
mod riichi;
mod riichi_history;
mod run;
mod sandbox;
mod scripts;
mod shanten;
mod shards;
mod showdown;
mod small_parts;
mod streets;
