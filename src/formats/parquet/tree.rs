//! Puts a column's values together from its leaves. Lists, maps and structs are spelled as JSON.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::arrow::ArrowSchema;
use super::leaf::Entries;
use super::scalar::Scalar;
use crate::formats::json::{append_string, member_prefixes};
use crate::table::Words;

/// A column, or a part of one.
pub struct Node {
    pub leaves: Range<usize>,
    /// The level from which it is not null.
    def: u8,
    shape: Shape,
}

enum Shape {
    Scalar(Scalar),
    /// The fields, and their names as members' prefixes.
    Struct(Vec<Node>, Words),
    /// It is empty at the node's own level, and its later elements have this `rep`.
    List {
        rep: u8,
        element: Box<Node>,
    },
    /// A key and a value, in a list that is then a map.
    Entry(Box<[Node; 2]>),
}

/// The levels of the fields above a node.
#[derive(Clone, Copy, Default)]
struct Levels {
    def: u8,
    rep: u8,
}

struct Builder<'a> {
    schema: &'a SchemaDescriptor,
    next_leaf: usize,
}

impl Builder<'_> {
    fn field(&mut self, field: &Type, above: Levels) -> Node {
        let def = above.def.saturating_add(field.is_optional().into());
        if is_repeated(field) {
            self.list(above, |builder, inside| builder.value(field, inside))
        } else {
            self.value(field, Levels { def, ..above })
        }
    }

    /// One value of a field that is known to be there at these levels.
    fn value(&mut self, field: &Type, levels: Levels) -> Node {
        if field.is_primitive() {
            return self.node(levels, |builder| {
                builder.next_leaf += 1;
                Shape::Scalar(Scalar::of(&builder.schema.column(builder.next_leaf - 1)))
            });
        }
        let kind = field.get_basic_info().converted_type();
        let is_map = matches!(kind, ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE);
        match field.get_fields() {
            [only] if is_repeated(only) && (is_map || kind == ConvertedType::LIST) => self
                .list(levels, |builder, inside| {
                    builder.element(only, is_map, inside)
                }),
            fields => self.node(levels, |builder| {
                let names = member_prefixes(fields.iter().map(|field| field.name()));
                let nodes = fields.iter().map(|field| builder.field(field, levels));
                Shape::Struct(nodes.collect(), names)
            }),
        }
    }

    /// Older writers repeat the element itself, under these names if it is a struct of one field.
    fn element(&mut self, repeated: &Type, is_map: bool, levels: Levels) -> Node {
        let is_itself = repeated.name() == "array" || repeated.name().ends_with("_tuple");
        match repeated.is_group().then(|| repeated.get_fields()) {
            Some([key, value]) if is_map => self.node(levels, |builder| {
                Shape::Entry(
                    [key, value]
                        .map(|field| builder.field(field, levels))
                        .into(),
                )
            }),
            Some([only]) if !is_itself => self.field(only, levels),
            _ => self.value(repeated, levels),
        }
    }

    fn list(&mut self, levels: Levels, element: impl FnOnce(&mut Self, Levels) -> Node) -> Node {
        let (def, rep) = (levels.def.saturating_add(1), levels.rep.saturating_add(1));
        self.node(levels, |builder| Shape::List {
            rep,
            element: element(builder, Levels { def, rep }).into(),
        })
    }

    fn node(&mut self, levels: Levels, shape: impl FnOnce(&mut Self) -> Shape) -> Node {
        let (first, shape) = (self.next_leaf, shape(self));
        Node {
            leaves: first..self.next_leaf,
            def: levels.def,
            shape,
        }
    }
}

fn is_repeated(field: &Type) -> bool {
    let info = field.get_basic_info();
    info.has_repetition() && info.repetition() == Repetition::REPEATED
}

impl Node {
    pub fn columns(schema: &SchemaDescriptor, arrow: Option<ArrowSchema>) -> Vec<Self> {
        let mut builder = Builder {
            schema,
            next_leaf: 0,
        };
        let column = |(at, field): (usize, &TypePtr)| {
            let mut node = builder.field(field, Levels::default());
            if let Shape::Scalar(scalar @ Scalar::Signed) = &mut node.shape
                && let Some(places) = arrow.as_ref().and_then(|arrow| arrow.duration_places(at))
            {
                *scalar = Scalar::Duration(places);
            }
            node
        };
        schema
            .root_schema()
            .get_fields()
            .iter()
            .enumerate()
            .map(column)
            .collect()
    }

    /// Passes the next value and appends it as a cell, which is empty for null.
    #[inline(always)]
    pub fn append_cell(&self, leaves: &mut [Entries], out: &mut Vec<u8>) {
        if let Shape::Scalar(scalar) = self.shape {
            if let Some(value) = leaves[self.leaves.start].take() {
                scalar.append(value, out);
            }
        } else if self.is_null(leaves) {
            self.pass(leaves);
        } else {
            self.append_nested(leaves, out);
        }
    }

    /// Passes the next value and appends it as JSON.
    #[inline(always)]
    pub fn append_json(&self, leaves: &mut [Entries], out: &mut Vec<u8>) {
        match self.shape {
            Shape::Scalar(scalar) => match leaves[self.leaves.start].take() {
                Some(value) => scalar.append_json(value, out),
                None => out.extend_from_slice(b"null"),
            },
            _ if self.is_null(leaves) => {
                self.pass(leaves);
                out.extend_from_slice(b"null");
            }
            _ => self.append_nested(leaves, out),
        }
    }

    fn is_null(&self, leaves: &[Entries]) -> bool {
        self.leaves.is_empty() || leaves[self.leaves.start].def() < self.def
    }

    /// Passes a null or an empty list, for which every leaf has one entry.
    fn pass(&self, leaves: &mut [Entries]) {
        for leaf in &mut leaves[self.leaves.clone()] {
            leaf.take();
        }
    }

    #[inline(never)]
    fn append_nested(&self, leaves: &mut [Entries], out: &mut Vec<u8>) {
        match &self.shape {
            Shape::Scalar(_) => self.append_json(leaves, out),
            Shape::Struct(fields, prefixes) => {
                for (at, (prefix, field)) in prefixes.iter().zip(fields).enumerate() {
                    out.push(if at == 0 { b'{' } else { b',' });
                    prefix.append_to(out);
                    field.append_json(leaves, out);
                }
                out.push(b'}');
            }
            Shape::Entry(entry) => {
                let mut key = Vec::new();
                entry[0].append_cell(leaves, &mut key);
                append_string(&key, out);
                out.push(b':');
                entry[1].append_json(leaves, out);
            }
            Shape::List { rep, element } => {
                let is_map = matches!(element.shape, Shape::Entry(_));
                let [open, close] = if is_map { *b"{}" } else { *b"[]" };
                out.push(open);
                if leaves[self.leaves.start].def() == self.def {
                    self.pass(leaves);
                } else {
                    element.append_json(leaves, out);
                    while leaves[self.leaves.start].rep() == *rep {
                        out.push(b',');
                        element.append_json(leaves, out);
                    }
                }
                out.push(close);
            }
        }
    }
}
