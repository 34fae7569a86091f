//! The footer of an output: its schema, its metadata, and where each column chunk lies.

use anyhow::{Context, Result};
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, KeyValue, ParquetMetaData, ParquetMetaDataWriter,
    RowGroupMetaData,
};
use parquet::schema::types::{ColumnDescPtr, SchemaDescPtr};

use super::bits::append_varint;

pub const MAGIC: &[u8] = b"PAR1";
const FORMAT_VERSION: i32 = 2;
const CREATED_BY: &str = concat!("croupier version ", env!("CARGO_PKG_VERSION"));

/// A row group that has been written. Its chunks get their names and types only in the footer.
pub struct WrittenGroup {
    pub rows: i64,
    pub offset: i64,
    pub chunks: Vec<ColumnChunkMetaData>,
}

/// The metadata of a `chunk` as a chunk of the output's `leaf`. Page indexes and Bloom filters lie
/// outside a chunk and are not copied, so their offsets are dropped.
fn chunk_metadata(
    chunk: &ColumnChunkMetaData,
    leaf: &ColumnDescPtr,
) -> Result<ColumnChunkMetaData> {
    let mut builder = ColumnChunkMetaData::builder(leaf.clone())
        .set_encodings_mask(*chunk.encodings_mask())
        .set_compression_codec(chunk.compression_codec())
        .set_num_values(chunk.num_values())
        .set_dictionary_page_offset(chunk.dictionary_page_offset())
        .set_data_page_offset(chunk.data_page_offset())
        .set_total_compressed_size(chunk.compressed_size())
        .set_total_uncompressed_size(chunk.uncompressed_size());
    if let Some(statistics) = chunk.statistics() {
        builder = builder.set_statistics(statistics.clone());
    }
    if let Some(statistics) = chunk.geo_statistics() {
        builder = builder.set_geo_statistics(statistics.clone().into());
    }
    Ok(builder.build()?)
}

pub fn encode(
    schema: SchemaDescPtr,
    pairs: Vec<KeyValue>,
    groups: Vec<WrittenGroup>,
) -> Result<Vec<u8>> {
    let rows = groups.iter().map(|group| group.rows).sum();
    let leaves = schema.num_columns();
    let describe = |group: WrittenGroup| {
        let chunks = group.chunks.iter().zip(schema.columns());
        let chunks = chunks.map(|(chunk, leaf)| chunk_metadata(chunk, leaf));
        let chunks = chunks.collect::<Result<Vec<_>>>()?;
        let sizes = chunks.iter().map(ColumnChunkMetaData::uncompressed_size);
        let builder = RowGroupMetaData::builder(schema.clone())
            .set_num_rows(group.rows)
            .set_file_offset(group.offset)
            .set_total_byte_size(sizes.fold(0, i64::saturating_add));
        Ok(builder.set_column_metadata(chunks).build()?)
    };
    let groups = groups.into_iter().map(describe).collect::<Result<_>>()?;
    let created_by = Some(CREATED_BY.into());
    let pairs = Some(pairs).filter(|pairs| !pairs.is_empty());
    let file = FileMetaData::new(FORMAT_VERSION, rows, created_by, pairs, schema, None);
    let mut footer = Vec::new();
    ParquetMetaDataWriter::new(&mut footer, &ParquetMetaData::new(file, groups)).finish()?;
    end_with_type_defined_orders(footer, leaves)
}

/// The parquet crate always declares a new order for the statistics of floats. Older readers refuse
/// a file for that, and spliced statistics follow the old order. So the footer is cut after its
/// field `created_by`, and the one field that follows, `column_orders`, is written here.
fn end_with_type_defined_orders(mut footer: Vec<u8>, leaves: usize) -> Result<Vec<u8>> {
    // In Thrift's compact protocol: the next field is a list, of structs, whose length follows.
    const LIST_OF_STRUCTS: [u8; 2] = [0x19, 0xFC];
    const TYPE_DEFINED_ORDER: [u8; 3] = [0x1C, STOP, STOP];
    const STOP: u8 = 0;
    let start = memchr::memmem::rfind(&footer, CREATED_BY.as_bytes());
    let start = start.context("the Parquet footer does not name its writer")?;
    footer.truncate(start + CREATED_BY.len());
    footer.extend(LIST_OF_STRUCTS);
    append_varint(leaves as u64, &mut footer);
    footer.extend(TYPE_DEFINED_ORDER.repeat(leaves));
    footer.push(STOP);
    footer.extend((footer.len() as u32).to_le_bytes());
    footer.extend(MAGIC);
    Ok(footer)
}
