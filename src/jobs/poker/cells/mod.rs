//! Reads deals from the cells of rows.

pub mod ahead;
pub mod deal_columns;
pub mod deals;
pub mod folds;
pub mod glance;
pub mod group;
pub mod notation;
pub mod ranges;
pub mod row_rules;
mod stencil;
pub mod street;
