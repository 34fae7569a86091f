//! Puts a column's values together from its leaves. Lists, maps and structs are formatted as JSON.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type};

use super::arrow::ArrowHint;
use super::leaf::LeafEntries;
use super::scalar::ValueType;
use crate::formats::json::{append_string, member_prefixes};
use crate::table::Words;

/// A column, or a part of one.
pub struct ColumnNode {
    pub leaves: Range<usize>,
    /// The level from which the node is not null.
    pub def: u8,
    pub nesting: Nesting,
}

pub enum Nesting {
    Leaf(ValueType),
    /// The fields, and their names as members' prefixes.
    Struct(Vec<ColumnNode>, Words),
    /// A list is empty at the node's own level, and its later elements have this `rep`.
    List {
        rep: u8,
        element: Box<ColumnNode>,
    },
    /// A key and a value, in a list that is then a map.
    Entry(Box<[ColumnNode; 2]>),
}

/// The levels of the fields above a node.
#[derive(Clone, Copy, Default)]
struct NodeLevels {
    def: u8,
    rep: u8,
}

struct TreeBuilder<'a> {
    schema: &'a SchemaDescriptor,
    hints: &'a [ArrowHint],
    next_leaf: usize,
}

impl TreeBuilder<'_> {
    fn field(&mut self, field: &Type, above: NodeLevels) -> ColumnNode {
        let def = above.def.saturating_add(field.is_optional().into());
        if is_repeated(field) {
            self.list(above, |builder, inside| builder.value(field, inside))
        } else {
            self.value(field, NodeLevels { def, ..above })
        }
    }

    /// One value of a field that is known to be there at these levels.
    fn value(&mut self, field: &Type, levels: NodeLevels) -> ColumnNode {
        if field.is_primitive() {
            return self.node(levels, |builder| {
                let leaf = builder.next_leaf;
                builder.next_leaf += 1;
                Nesting::Leaf(ValueType::of(
                    &builder.schema.column(leaf),
                    &builder.hints[leaf],
                ))
            });
        }
        let kind = field.get_basic_info().converted_type();
        let is_map = is_map(field);
        match field.get_fields() {
            [only] if is_repeated(only) && (is_map || kind == ConvertedType::LIST) => self
                .list(levels, |builder, inside| {
                    builder.element(only, is_map, inside)
                }),
            fields => self.node(levels, |builder| {
                let names = member_prefixes(fields.iter().map(|field| field.name()));
                let nodes = fields.iter().map(|field| builder.field(field, levels));
                Nesting::Struct(nodes.collect(), names)
            }),
        }
    }

    /// Older writers repeat the element itself, under these names if it is a struct of one field.
    fn element(&mut self, repeated: &Type, is_map: bool, levels: NodeLevels) -> ColumnNode {
        let is_itself = repeated.name() == "array" || repeated.name().ends_with("_tuple");
        match repeated.is_group().then(|| repeated.get_fields()) {
            Some([key, value]) if is_map => self.node(levels, |builder| {
                Nesting::Entry(
                    [key, value]
                        .map(|field| builder.field(field, levels))
                        .into(),
                )
            }),
            Some([only]) if !is_itself => self.field(only, levels),
            _ => self.value(repeated, levels),
        }
    }

    fn list(
        &mut self,
        levels: NodeLevels,
        element: impl FnOnce(&mut Self, NodeLevels) -> ColumnNode,
    ) -> ColumnNode {
        let (def, rep) = (levels.def.saturating_add(1), levels.rep.saturating_add(1));
        self.node(levels, |builder| Nesting::List {
            rep,
            element: element(builder, NodeLevels { def, rep }).into(),
        })
    }

    fn node(
        &mut self,
        levels: NodeLevels,
        nesting: impl FnOnce(&mut Self) -> Nesting,
    ) -> ColumnNode {
        let (first, nesting) = (self.next_leaf, nesting(self));
        ColumnNode {
            leaves: first..self.next_leaf,
            def: levels.def,
            nesting,
        }
    }
}

pub fn is_map(field: &Type) -> bool {
    let kind = field.get_basic_info().converted_type();
    matches!(kind, ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE)
}

pub fn is_repeated(field: &Type) -> bool {
    let info = field.get_basic_info();
    info.has_repetition() && info.repetition() == Repetition::REPEATED
}

impl ColumnNode {
    pub fn columns(schema: &SchemaDescriptor, hints: &[ArrowHint]) -> Vec<Self> {
        let mut builder = TreeBuilder {
            schema,
            hints,
            next_leaf: 0,
        };
        let fields = schema.root_schema().get_fields().iter();
        fields
            .map(|field| builder.field(field, NodeLevels::default()))
            .collect()
    }

    pub fn has_leaf(&self, test: fn(ValueType) -> bool) -> bool {
        match &self.nesting {
            Nesting::Leaf(leaf) => test(*leaf),
            Nesting::Struct(fields, _) => fields.iter().any(|field| field.has_leaf(test)),
            Nesting::List { element, .. } => element.has_leaf(test),
            Nesting::Entry(parts) => parts.iter().any(|part| part.has_leaf(test)),
        }
    }

    /// Passes the next value and appends it as a cell, which is empty for null.
    #[inline(always)]
    pub fn append_cell(&self, leaves: &mut [LeafEntries], out: &mut Vec<u8>) {
        if let Nesting::Leaf(scalar) = self.nesting {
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
    pub fn append_json(&self, leaves: &mut [LeafEntries], out: &mut Vec<u8>) {
        match self.nesting {
            Nesting::Leaf(scalar) => match leaves[self.leaves.start].take() {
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

    fn is_null(&self, leaves: &[LeafEntries]) -> bool {
        self.leaves.is_empty() || leaves[self.leaves.start].def() < self.def
    }

    /// Passes a null or an empty list, for which every leaf has one entry.
    fn pass(&self, leaves: &mut [LeafEntries]) {
        for leaf in &mut leaves[self.leaves.clone()] {
            leaf.take();
        }
    }

    #[inline(never)]
    fn append_nested(&self, leaves: &mut [LeafEntries], out: &mut Vec<u8>) {
        match &self.nesting {
            Nesting::Leaf(_) => self.append_json(leaves, out),
            Nesting::Struct(fields, prefixes) => {
                for (at, (prefix, field)) in prefixes.iter().zip(fields).enumerate() {
                    out.push(if at == 0 { b'{' } else { b',' });
                    prefix.append_to(out);
                    field.append_json(leaves, out);
                }
                out.push(b'}');
            }
            Nesting::Entry(entry) => {
                let mut key = Vec::new();
                entry[0].append_cell(leaves, &mut key);
                append_string(&key, out);
                out.push(b':');
                entry[1].append_json(leaves, out);
            }
            Nesting::List { rep, element } => {
                let is_map = matches!(element.nesting, Nesting::Entry(_));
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
