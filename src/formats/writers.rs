//! Chooses the [`Output`] and the [`Encoder`] of a format, and how they copy an input's columns.

use anyhow::Result;

use super::csv::{self, Style};
use super::{Body, Container, Copied, Document, Encoder, Layout, Output, OutputFormat, json};

impl OutputFormat {
    pub fn output(self, style: Style, has_header: bool) -> Result<Box<dyn Output>> {
        Ok(match self {
            Self::Csv | Self::Tsv => Box::new(csv::CsvOutput {
                style,
                is_header_due: has_header,
            }),
            Self::JsonLines => Box::new(json::JsonLinesOutput),
            Self::Json => Box::new(json::JsonArrayOutput::default()),
            #[cfg(feature = "parquet")]
            Self::Parquet => Box::new(super::parquet::ParquetOutput::default()),
            #[cfg(not(feature = "parquet"))]
            Self::Parquet => anyhow::bail!(super::sniff::NO_PARQUET),
        })
    }
}

impl Layout {
    /// Makes an encoder for one worker.
    pub fn encoder(&self) -> Box<dyn Encoder> {
        match self.format {
            OutputFormat::Csv | OutputFormat::Tsv => Box::new(csv::CsvEncoder::new(self)),
            OutputFormat::JsonLines | OutputFormat::Json => Box::new(json::JsonEncoder::new(self)),
            #[cfg(feature = "parquet")]
            OutputFormat::Parquet => Box::new(super::parquet::ParquetEncoder::new(self)),
            #[cfg(not(feature = "parquet"))]
            OutputFormat::Parquet => unreachable!("its output is refused"),
        }
    }
}

impl Copied {
    /// How the columns of a file get into an output. `may_splice` says that the output has only
    /// this file's rows, each once and in order.
    pub fn of(
        document: &Document,
        container: &Container,
        format: OutputFormat,
        may_splice: bool,
    ) -> Self {
        match (container, &document.body, format) {
            (
                Container::Json(_) | Container::Parquet,
                _,
                OutputFormat::Json | OutputFormat::JsonLines,
            ) => Self::Members,
            #[cfg(feature = "parquet")]
            (_, Body::Parquet(input), OutputFormat::Parquet) if may_splice => {
                Self::Chunks(input.clone())
            }
            #[cfg(feature = "parquet")]
            (_, Body::Parquet(input), OutputFormat::Parquet) => Self::Records(input.clone()),
            _ => Self::Cells,
        }
    }
}
