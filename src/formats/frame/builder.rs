//! Gathers one result column of one block, and makes an Arrow array of it.

use std::mem::take;
use std::sync::Arc;

use arrow_array::builder::StringBuilder;
use arrow_array::{
    Array, ArrayRef, BooleanArray, Decimal128Array, Float64Array, Int64Array, StringViewArray,
    new_null_array,
};
use arrow_buffer::{ArrowNativeType, BooleanBuffer, Buffer, NullBuffer, ScalarBuffer, ToByteSlice};
use arrow_schema::DataType;
use bytes::Bytes;
use memmap2::MmapMut;

use crate::table::{CellValue, Kind, Results, Words};

const HUGE_PAGE_BYTES: usize = 2 << 20;
/// A column of numbers with this many rows fills a huge page.
pub const LARGE_BLOCK_ROWS: usize = HUGE_PAGE_BYTES / size_of::<i64>();

pub struct ColumnBuilder {
    kind: Kind,
    /// The cells, unless they are of [`Kind::Text`].
    values: Vec<CellValue>,
    texts: StringBuilder,
    /// The number of empty cells after `texts`. The column `error` is usually all empty.
    blanks: usize,
    /// An array of nulls of the column's type. Every block without a text is a slice of it.
    blank: ArrayRef,
    /// The words of a [`Kind::Word`], made on first use.
    words: Option<StringViewArray>,
}

impl ColumnBuilder {
    pub fn new(kind: Kind, data_type: &DataType) -> Self {
        Self {
            kind,
            values: Vec::new(),
            texts: StringBuilder::with_capacity(0, 0),
            blanks: 0,
            blank: new_null_array(data_type, 0),
            words: None,
        }
    }

    pub fn extend(&mut self, results: &Results, column: usize) {
        match self.kind {
            Kind::Text if !results.has_text() => self.blanks += results.len(),
            Kind::Text => results.column(column).for_each(|value| {
                if value == CellValue::EMPTY {
                    return self.blanks += 1;
                }
                if self.blanks > 0 {
                    self.texts.append_nulls(take(&mut self.blanks));
                }
                let text = results.text(value).bytes();
                self.texts.append_value(String::from_utf8_lossy(text));
            }),
            _ => self.values.extend(results.column(column)),
        }
    }

    /// Gives the cells so far as an array, and empties the builder.
    pub fn finish(&mut self) -> ArrayRef {
        let (data_type, values) = (self.blank.data_type().clone(), &self.values);
        let has_nulls = values
            .iter()
            .fold(false, |any, &value| any | (value == CellValue::EMPTY));
        let is_filled = |row: usize| values[row] != CellValue::EMPTY;
        let nulls = has_nulls.then(|| BooleanBuffer::collect_bool(values.len(), is_filled).into());
        let number = |&value: &CellValue| i64::from(value != CellValue::EMPTY) * value.number();
        let numbers = values.iter().map(number);
        let array: ArrayRef = match self.kind {
            Kind::Text => self.finish_texts(),
            Kind::Word(words) => {
                let words = self.words.get_or_insert_with(|| array_of(words));
                pick_words(
                    words,
                    numbers.map(|number| number as usize),
                    nulls,
                    &data_type,
                )
            }
            Kind::Integer => Arc::new(Int64Array::new(buffer_of(numbers), nulls)),
            Kind::Decimal { places } => {
                let one = 10u64.pow(places) as f64;
                let doubles = numbers.map(|units| units as f64 / one);
                Arc::new(Float64Array::new(buffer_of(doubles), nulls))
            }
            Kind::Amount => {
                let amounts = Decimal128Array::new(buffer_of(numbers.map(i128::from)), nulls);
                Arc::new(amounts.with_data_type(data_type))
            }
            Kind::Boolean => {
                let truths = numbers.map(|number| number != 0);
                Arc::new(BooleanArray::new(truths.collect(), nulls))
            }
        };
        self.values.clear();
        array
    }

    fn finish_texts(&mut self) -> ArrayRef {
        let blanks = take(&mut self.blanks);
        if self.texts.values_slice().is_empty() {
            if self.blank.len() < blanks {
                self.blank = new_null_array(self.blank.data_type(), blanks);
            }
            return self.blank.slice(0, blanks);
        }
        self.texts.append_nulls(blanks);
        match (self.texts.finish(), self.blank.data_type()) {
            (texts, DataType::Utf8View) => Arc::new(StringViewArray::from(&texts)),
            (texts, _) => Arc::new(texts),
        }
    }
}

/// The words as an array, in which an empty word is null, as an empty cell is.
fn array_of(words: &Words) -> StringViewArray {
    let texts = words
        .iter()
        .map(|word| String::from_utf8_lossy(word.bytes()));
    texts
        .map(|text| Some(text).filter(|text| !text.is_empty()))
        .collect()
}

fn pick_words(
    words: &StringViewArray,
    numbers: impl ExactSizeIterator<Item = usize> + Clone,
    nulls: Option<NullBuffer>,
    data_type: &DataType,
) -> ArrayRef {
    let spelled = |known: &NullBuffer| numbers.clone().map(|at| known.is_valid(at)).collect();
    let nulls = NullBuffer::union(nulls.as_ref(), words.nulls().map(spelled).as_ref());
    if *data_type == DataType::Utf8View {
        let views = buffer_of(numbers.map(|number| words.views()[number]));
        assert!(
            nulls
                .as_ref()
                .is_none_or(|nulls| nulls.len() == views.len())
        );
        // SAFETY: each view is one of the valid array `words`, and keeps that array's buffers.
        // Validating the views again would take a sixth of the time of scoring plain rows.
        return Arc::new(unsafe {
            StringViewArray::new_unchecked(views, words.data_buffers().clone(), nulls)
        });
    }
    let mut texts = StringBuilder::with_capacity(numbers.len(), 0);
    for (row, number) in numbers.enumerate() {
        let is_filled = nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row));
        texts.append_option(is_filled.then(|| words.value(number)));
    }
    Arc::new(texts.finish())
}

/// A large buffer asks for huge pages, since faults of small pages would take a third of the time.
fn buffer_of<T: ArrowNativeType>(values: impl ExactSizeIterator<Item = T>) -> ScalarBuffer<T> {
    let len = values.len() * size_of::<T>();
    let pages = (len >= HUGE_PAGE_BYTES).then(|| MmapMut::map_anon(len).ok());
    let Some(mut pages) = pages.flatten() else {
        return values.collect();
    };
    #[cfg(target_os = "linux")]
    let _only_advice = pages.advise(memmap2::Advice::HugePage);
    for (place, value) in pages.chunks_exact_mut(size_of::<T>()).zip(values) {
        place.copy_from_slice(value.to_byte_slice());
    }
    Buffer::from(Bytes::from_owner(pages)).into()
}
