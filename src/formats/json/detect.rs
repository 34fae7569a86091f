//! Finds the columns of a file of objects: the keys of those at its start.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::JsonShape;
use super::object::{self, Member};
use crate::formats::blocks::Boundary;
use crate::formats::limits::{self, Exceeded, SAMPLED_RECORDS};
use crate::formats::{Container, Stream, Structure};
use crate::table::{Recogniser, Sample, same_name};

const ONE_OBJECT: &str = "this is one JSON object that holds a whole table, where rows are an object \
    each; save it as records, as pandas does with orient=\"records\", or as JSON Lines";
/// A list may spell one item in pieces. An element that weighs more than this is a whole item.
const PIECE_WEIGHT: usize = 2;
/// Any other element is a whole item only if its text is at least this long.
const SHORTEST_ITEM: usize = 10;

/// `added` are the keys of `--add-key`, and `earlier` the columns of any files before this one. An
/// earlier column that is also among the columns `of_path` is left out, since it would hide the path's.
pub fn detect(
    stream: &Stream,
    shape: JsonShape,
    added: &[String],
    earlier: &[String],
    of_path: &[(String, String)],
) -> Result<Structure> {
    let data_start = shape.data_start(stream.head());
    let text = stream.ended_head(data_start);
    let text = &text[..shape.last_item_end(&text, stream.is_all_in_head())];
    let is_one_huge = shape == JsonShape::Sequence && text.is_empty() && !stream.is_all_in_head();
    ensure!(!is_one_huge, ONE_OBJECT);

    let (mut keys, objects) = first_objects(text, shape)?;
    let is_document = matches!(&objects[..], [only] if is_laid_out_as_table(only));
    ensure!(!is_document || shape == JsonShape::Array, ONE_OBJECT);
    let is_key = |name: &String| keys.known.contains(name.as_bytes());
    let names = if earlier.iter().any(is_key) {
        let is_of_path = |name: &str| of_path.iter().any(|(other, _)| same_name(other, name));
        let is_own = |name: &&String| is_key(name) || !is_of_path(name);
        earlier.iter().filter(is_own).cloned().collect()
    } else {
        keys.add(added.iter().map(|name| name.as_bytes().into()));
        keys.into_names()
    };

    let places: BTreeMap<&[u8], usize> = names.iter().map(String::as_bytes).zip(0..).collect();
    let row = |members: &Vec<Member>| {
        let mut row = vec![String::new(); names.len()];
        for member in members {
            if let Some(&at) = places.get(&*member.name()) {
                row[at] = member.cell();
            }
        }
        row
    };
    let sampled = objects.iter().take(limits::sampled_rows(names.len()));
    let rows = sampled.map(row).collect();
    let has_elements = shape.elements(text).next().is_some();
    ensure!(
        !has_elements || !names.is_empty(),
        "its first objects are all empty or broken, so it has no columns; --add-key names one"
    );
    Ok(Structure {
        data_start,
        is_empty: !has_elements && stream.is_all_in_head() && !text.is_empty(),
        ..Structure::of_columns(Container::Json(shape), names, rows)
    })
}

/// Whether an object has columns or rows for its values, or is pandas' `split`.
fn is_laid_out_as_table(members: &[Member]) -> bool {
    let is_deep = |member: &Member| member.value[0] == b'{' || object::depth(member.value) > 1;
    let has_list = |key: &str| {
        let is_it = |member: &Member| *member.name() == *key.as_bytes() && member.value[0] == b'[';
        members.iter().any(is_it)
    };
    !members.is_empty() && members.iter().all(is_deep)
        || has_list("data") && (has_list("columns") || has_list("index"))
}

/// Refuses a lone object whose values are lists of one length, if the lists hold whole items rather
/// than the pieces of one item.
pub fn refuse_listed_columns(structure: &mut Structure, recogniser: &Recogniser) {
    let ([row], Container::Json(JsonShape::Lines | JsonShape::Sequence)) =
        (&*structure.sample.rows, &structure.container)
    else {
        return;
    };
    let filled = row.iter().filter(|cell| !cell.is_empty());
    let lists = filled.map(|cell| Some((cell, serde_json::from_str::<Vec<Value>>(cell).ok()?)));
    let lists = lists.collect::<Option<Vec<_>>>().unwrap_or_default();
    let weigh = |text: &str| (recogniser.weigh)(&[text.to_owned()]);
    let lists_items = |(cell, list): &(&String, Vec<Value>)| {
        let least = weigh(cell).max(1);
        list.iter().take(SAMPLED_RECORDS).any(|element| {
            let text = element
                .as_str()
                .map_or_else(|| element.to_string(), String::from);
            let weight = weigh(&text);
            weight > PIECE_WEIGHT || weight >= least && text.len() >= SHORTEST_ITEM
        })
    };
    let are_even = lists
        .iter()
        .all(|(_, list)| list.len() == lists[0].1.len().max(2));
    // A list of ids shows that the elements are rows, since the pieces of one item have no ids.
    let is_id = |name: &String| Sample::words(name).last().is_some_and(|last| last == "id");
    let has_ids = !lists.is_empty() && structure.sample.names.iter().any(is_id);
    if are_even && (has_ids || lists.iter().any(lists_items)) {
        structure.refusal = Some(ONE_OBJECT.into());
    }
}

/// The keys of all the objects in `text`, and a sample: the first objects, and each later object that
/// brings a new key.
fn first_objects(text: &[u8], shape: JsonShape) -> Result<(Keys, Vec<Vec<Member<'_>>>)> {
    let (mut keys, mut objects) = (Keys::default(), Vec::<Vec<Member>>::new());
    let (mut members, mut before) = (Vec::new(), Vec::<Member>::new());
    for element in shape.elements(text) {
        if object::split(&text[element], &mut members).is_err() {
            continue;
        }
        let keys_before = before.iter().map(|each| each.key);
        let is_alike = members.iter().map(|each| each.key).eq(keys_before);
        let brings_key = !is_alike && keys.add(members.iter().map(|member| member.name()));
        ensure!(keys.order.len() <= limits::COLUMNS, Exceeded::Columns);
        if brings_key || objects.len() < SAMPLED_RECORDS {
            objects.push(members.clone());
        }
        std::mem::swap(&mut members, &mut before);
    }
    Ok((keys, objects))
}

#[derive(Default)]
struct Keys {
    order: Vec<Vec<u8>>,
    known: HashSet<Vec<u8>>,
}

impl Keys {
    /// Inserts each new key of an object before the known key that follows it in the object, so that
    /// a key which the first rows lack still gets its place. Says whether any key was new.
    fn add<'a>(&mut self, keys: impl Iterator<Item = Cow<'a, [u8]>>) -> bool {
        let (count, mut waiting) = (self.order.len(), Vec::new());
        for key in keys {
            if !self.known.contains(&*key) {
                self.known.insert(key.to_vec());
                waiting.push(key.into_owned());
            } else if !waiting.is_empty()
                && let Some(at) = self.order.iter().position(|known| **known == *key)
            {
                self.order.splice(at..at, waiting.drain(..));
            }
        }
        self.order.append(&mut waiting);
        self.order.len() > count
    }

    /// The keys in order. Keys that differ only in their numbers are sorted by number, since `p2`
    /// comes second wherever it stands in an object.
    fn into_names(self) -> Vec<String> {
        let text = |key: &Vec<u8>| String::from_utf8_lossy(key).into_owned();
        let mut names: Vec<String> = self.order.iter().map(text).collect();
        let mut series = BTreeMap::<String, Vec<usize>>::new();
        for (at, name) in names.iter().enumerate() {
            let pattern = name.replace(char::is_numeric, "");
            series.entry(pattern).or_default().push(at);
        }
        for places in series.into_values() {
            let mut sorted: Vec<String> = places.iter().map(|&at| names[at].clone()).collect();
            sorted.sort_by_cached_key(|name| {
                let words = Sample::words(name);
                Vec::from_iter(words.iter().filter_map(|word| word.parse::<u64>().ok()))
            });
            std::iter::zip(places, sorted).for_each(|(at, name)| names[at] = name);
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_get_one_order_whichever_rows_come_first() {
        for (rows, wanted) in [
            (
                &["id bob board", "id ann bob cy board"][..],
                "id ann bob cy board",
            ),
            (&["p3 p1", "p1 p10 p2"], "p1 p2 p3 p10"),
            (&["board p2 x p1"], "board p1 x p2"),
        ] {
            let mut keys = Keys::default();
            for row in rows {
                keys.add(row.split(' ').map(|key| key.as_bytes().into()));
            }
            assert_eq!(keys.into_names().join(" "), wanted);
        }
    }
}
