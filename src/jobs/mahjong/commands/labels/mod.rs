//! Compares results with the labels of `--expect`, however a data set writes them.

mod payment;
mod yaku;

pub use payment::same_payment;
pub use yaku::same_yaku;
