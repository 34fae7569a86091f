//! Puts a column's values together from its leaves. Lists, maps and structs are formatted as JSON.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type};

use super::arrow::ArrowHint;
use super::leaf::LeafEntries;
use super::scalar::ValueType;
use crate::formats::json::{append_string, member_prefixes};
use crate::formats::typed::ColumnTraits;
use crate::table::Words;

/// A column, or a field or an element inside a column.
pub struct ColumnNode {
    pub leaves: Range<usize>,
    /// The least definition level at which the node is not null.
    pub def: u8,
    pub nesting: Nesting,
}

pub enum Nesting {
    Leaf(ValueType),
    /// The fields, and the `"name":` that comes before each in JSON.
    Struct(Vec<ColumnNode>, Words),
    /// A list is empty at the node's own definition level. Each element after the first has the
    /// repetition level `rep`.
    List {
        rep: u8,
        element: Box<ColumnNode>,
    },
    /// A key and a value. A list of entries is a map.
    Entry(Box<[ColumnNode; 2]>),
}

/// The definition and repetition levels of the fields above a node.
#[derive(Clone, Copy, Default)]
struct NodeLevels {
    def: u8,
    rep: u8,
}

impl NodeLevels {
    fn inside_list(self) -> Self {
        let (def, rep) = (self.def.saturating_add(1), self.rep.saturating_add(1));
        Self { def, rep }
    }
}

struct TreeBuilder<'a> {
    types: &'a [ValueType],
    next_leaf: usize,
}

impl TreeBuilder<'_> {
    fn field(&mut self, field: &Type, above: NodeLevels) -> ColumnNode {
        if is_repeated(field) {
            let element = self.value(field, above.inside_list());
            return ColumnNode::list(above, element);
        }
        let def = above.def.saturating_add(field.is_optional().into());
        self.value(field, NodeLevels { def, ..above })
    }

    /// One value of a field that is known to be there at these levels.
    fn value(&mut self, field: &Type, levels: NodeLevels) -> ColumnNode {
        let first = self.next_leaf;
        if field.is_primitive() {
            self.next_leaf += 1;
            return ColumnNode::new(first..first + 1, levels, Nesting::Leaf(self.types[first]));
        }
        let is_list = field.get_basic_info().converted_type() == ConvertedType::LIST;
        let (fields, is_map) = (field.get_fields(), is_map(field));
        if let [only] = fields
            && is_repeated(only)
            && (is_map || is_list)
        {
            return ColumnNode::list(levels, self.element(only, is_map, levels.inside_list()));
        }
        let names = member_prefixes(fields.iter().map(|field| field.name()));
        let nodes = Vec::from_iter(fields.iter().map(|field| self.field(field, levels)));
        ColumnNode::new(first..self.next_leaf, levels, Nesting::Struct(nodes, names))
    }

    /// The element of a list or a map. Older writers repeat the element itself, with no group around
    /// it. If that element is a struct of one field, only its name tells it from such a group.
    fn element(&mut self, repeated: &Type, is_map: bool, levels: NodeLevels) -> ColumnNode {
        let is_itself = repeated.name() == "array" || repeated.name().ends_with("_tuple");
        match repeated.is_group().then(|| repeated.get_fields()) {
            Some([key, value]) if is_map => {
                let first = self.next_leaf;
                let parts = [key, value].map(|field| self.field(field, levels));
                ColumnNode::new(first..self.next_leaf, levels, Nesting::Entry(parts.into()))
            }
            Some([only]) if !is_itself => self.field(only, levels),
            _ => self.value(repeated, levels),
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
    fn new(leaves: Range<usize>, NodeLevels { def, .. }: NodeLevels, nesting: Nesting) -> Self {
        Self {
            leaves,
            def,
            nesting,
        }
    }

    fn list(levels: NodeLevels, element: Self) -> Self {
        let (leaves, rep) = (element.leaves.clone(), levels.inside_list().rep);
        let element = Box::new(element);
        Self::new(leaves, levels, Nesting::List { rep, element })
    }

    pub fn columns(schema: &SchemaDescriptor, hints: &[ArrowHint]) -> Vec<Self> {
        let leaves = schema.columns().iter().zip(hints);
        let types = Vec::from_iter(leaves.map(|(leaf, hint)| ValueType::of(leaf, hint)));
        let mut builder = TreeBuilder {
            types: &types,
            next_leaf: 0,
        };
        let fields = schema.root_schema().get_fields().iter();
        Vec::from_iter(fields.map(|field| builder.field(field, NodeLevels::default())))
    }

    /// The nodes directly inside this one.
    pub fn parts(&self) -> &[Self] {
        match &self.nesting {
            Nesting::Leaf(_) => &[],
            Nesting::Struct(fields, _) => fields,
            Nesting::List { element, .. } => std::slice::from_ref(element),
            Nesting::Entry(parts) => &parts[..],
        }
    }

    pub fn traits(&self) -> ColumnTraits {
        ColumnTraits {
            is_nested: !matches!(self.nesting, Nesting::Leaf(_)),
            has_text: self.has_leaf(|leaf| matches!(leaf, ValueType::Text)),
            is_temporal: !self.has_leaf(|leaf| !leaf.is_temporal()),
        }
    }

    fn has_leaf(&self, test: fn(ValueType) -> bool) -> bool {
        matches!(self.nesting, Nesting::Leaf(leaf) if test(leaf))
            || self.parts().iter().any(|part| part.has_leaf(test))
    }

    /// Takes the next value from the `leaves` and appends it as a cell, which is empty for null.
    #[inline(always)]
    pub fn append_cell(&self, leaves: &mut [LeafEntries], out: &mut Vec<u8>) {
        if let Nesting::Leaf(scalar) = self.nesting {
            if let Some(value) = leaves[self.leaves.start].take() {
                scalar.append(value, out);
            }
        } else if self.is_null(leaves) {
            self.skip(leaves);
        } else {
            self.append_nested(leaves, out);
        }
    }

    /// Takes the next value from the `leaves` and appends it as JSON.
    #[inline(always)]
    pub fn append_json(&self, leaves: &mut [LeafEntries], out: &mut Vec<u8>) {
        match self.nesting {
            Nesting::Leaf(scalar) => match leaves[self.leaves.start].take() {
                Some(value) => scalar.append_json(value, out),
                None => out.extend_from_slice(b"null"),
            },
            _ if self.is_null(leaves) => {
                self.skip(leaves);
                out.extend_from_slice(b"null");
            }
            _ => self.append_nested(leaves, out),
        }
    }

    fn is_null(&self, leaves: &[LeafEntries]) -> bool {
        self.leaves.is_empty() || leaves[self.leaves.start].def() < self.def
    }

    /// Skips a null or an empty list, for which every leaf has one entry.
    fn skip(&self, leaves: &mut [LeafEntries]) {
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
                    self.skip(leaves);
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
