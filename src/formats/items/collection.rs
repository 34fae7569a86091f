//! Streams the items of a JSON file of the form `{COLLECTION: {ID: {FIELD: TEXT}}}`.
//!
//! serde pushes values while the engine pulls them, so the parser runs on a thread of its own.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::framer::{FramedItem, Framer};
use crate::formats::encoding;
use crate::formats::guard::catch_panic;
use crate::formats::limits::{Exceeded, JSON_BYTES, RECORD_BYTES};
use crate::table::{JsonFraming, Note};

const ITEMS_AHEAD: usize = 32;

pub struct JsonItems(Receiver<Result<FramedItem, Note>>);

impl JsonItems {
    pub fn new(reader: Box<dyn BufRead + Send>, framing: JsonFraming) -> io::Result<Self> {
        let (sender, receiver) = sync_channel(ITEMS_AHEAD);
        std::thread::Builder::new().spawn(move || {
            let position = ParserPosition::default();
            let reader = BufReader::new(TrackingReader(reader, &position));
            let mut parser = serde_json::Deserializer::from_reader(reader);
            let walk = CollectionVisitor {
                framing,
                position: &position,
                sender: &sender,
                is_in_collection: false,
            };
            // To the receiver, an uncaught panic would look like the end of the file.
            let fault =
                match catch_panic(|| walk.deserialize(&mut parser).and_then(|()| parser.end())) {
                    Ok(Ok(())) => return,
                    Ok(Err(error)) => Note::new(
                        (error.line() as u64).max(1),
                        format!("unreadable JSON: {error}"),
                    ),
                    Err(panic) => Note::new(position.lines.get() + 1, panic),
                };
            let _ = sender.send(Err(fault));
        })?;
        Ok(Self(receiver))
    }
}

impl Framer for JsonItems {
    fn next(&mut self, item: &mut FramedItem) -> Result<bool, Note> {
        let received = self.0.recv().ok().transpose()?;
        Ok(received.map(|next| *item = next).is_some())
    }
}

/// How far the parser has read.
#[derive(Default)]
struct ParserPosition {
    offset: Cell<u64>,
    /// The number of line ends before the last piece that was read.
    lines: Cell<u64>,
    /// Whether the last piece ends with a line end.
    ends_line: Cell<bool>,
    /// Where the value that is being kept in memory began; `None` while values are skipped.
    value_start: Cell<Option<u64>>,
}

/// Enforces the limits, and reads no further than the next line end or `}`, so that the
/// [`ParserPosition`] stays close to what has been parsed.
struct TrackingReader<'a>(Box<dyn BufRead + Send>, &'a ParserPosition);

impl Read for TrackingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(reader, position) = self;
        let offset = position.offset.get();
        let kept = position.value_start.get().map_or(0, |start| offset - start);
        if kept > RECORD_BYTES as u64 {
            return Err(io::Error::other(Exceeded::Record));
        }
        let ready = reader.fill_buf();
        let ready = ready.map_err(|error| io::Error::new(error.kind(), encoding::cause(&error)))?;
        let ready = &ready[..ready.len().min(buffer.len())];
        let len = memchr::memchr2(b'\n', b'}', ready).map_or(ready.len(), |at| at + 1);
        buffer[..len].copy_from_slice(&ready[..len]);
        reader.consume(len);
        let starts_line = position.ends_line.replace(buffer[..len].ends_with(b"\n"));
        position
            .lines
            .update(|lines| lines + u64::from(starts_line));
        position.offset.set(offset + len as u64);
        if position.offset.get() > JSON_BYTES {
            Err(io::Error::other(Exceeded::Json))
        } else {
            Ok(len)
        }
    }
}

/// Walks the outer object, then the collection in it.
#[derive(Clone, Copy)]
struct CollectionVisitor<'a> {
    framing: JsonFraming,
    position: &'a ParserPosition,
    sender: &'a SyncSender<Result<FramedItem, Note>>,
    is_in_collection: bool,
}

impl<'de> DeserializeSeed<'de> for CollectionVisitor<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.start_value();
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for CollectionVisitor<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (collection, field) = (self.framing.collection, self.framing.field);
        write!(
            out,
            r#"the form {{"{collection}": {{ID: {{"{field}": TEXT}}}}}}"#
        )
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut is_found = self.is_in_collection;
        while let Some(key) = map.next_key::<String>()? {
            if self.is_in_collection {
                let line = self.position.lines.get() + 1;
                let item = self.item(key, map.next_value()?, line);
                self.sender.send(Ok(item)).map_err(Error::custom)?;
            } else if key == self.framing.collection {
                is_found = true;
                map.next_value_seed(Self {
                    is_in_collection: true,
                    ..self
                })?;
            } else {
                self.position.value_start.set(None);
                map.next_value::<IgnoredAny>()?;
            }
            self.start_value();
        }
        let missing = || Error::missing_field(self.framing.collection);
        is_found.then_some(()).ok_or_else(missing)
    }
}

impl CollectionVisitor<'_> {
    fn start_value(self) {
        self.position
            .value_start
            .set(Some(self.position.offset.get()));
    }

    /// An entry of another shape is passed on as its JSON text, to be rejected as a row.
    fn item(self, id: String, mut entry: Value, line: u64) -> FramedItem {
        let text = match entry.get_mut(self.framing.field) {
            Some(Value::String(text)) if !text.trim().is_empty() => std::mem::take(text),
            _ => entry.to_string(),
        };
        let end = self.position.offset.get();
        FramedItem {
            id,
            text,
            line,
            end,
        }
    }
}
