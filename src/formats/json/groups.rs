//! Finds where groups of objects end: neighbours that have one value under a key.

use super::JsonShape;
use super::object::{self, Member};
use crate::formats::blocks::Boundary;
use crate::formats::limits::Exceeded;
use crate::table::Note;

pub struct GroupEnds {
    pub shape: JsonShape,
    pub key: String,
}

impl GroupEnds {
    fn group(&self, object: &[u8]) -> String {
        let mut members = Vec::new();
        if object::split(object, &mut members).is_err() {
            members = Vec::from_iter(object::salvage(object, &self.key));
        }
        // Of a key that appears twice, the row keeps the last value.
        members.retain(|member| *member.name() == *self.key.as_bytes());
        members.pop().map(Member::cell).unwrap_or_default()
    }
}

impl Boundary for GroupEnds {
    fn last_item_end(&self, text: &[u8], is_all: bool) -> usize {
        let end = self.shape.last_item_end(text, is_all);
        let mut objects = Vec::from_iter(self.shape.elements(&text[..end]));
        let Some(last) = objects.pop().filter(|_| !is_all) else {
            return end;
        };
        let group = self.group(&text[last]);
        let mut objects = objects.into_iter();
        let before = objects.rfind(|object| self.group(&text[object.clone()]) != group);
        before.map_or(0, |object| object.end)
    }

    fn too_long(&self, text: &[u8]) -> Note {
        let fault = self.shape.too_long(text);
        let whole = &text[..self.shape.last_item_end(text, false)];
        match self.shape.elements(whole).next() {
            Some(_) => Note::new(fault.line, Exceeded::Group),
            None => fault,
        }
    }

    fn unfinished(&self, text: &[u8]) -> Note {
        self.shape.unfinished(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_is_in_the_group_that_its_row_will_be_in() {
        let ends = GroupEnds {
            shape: JsonShape::Lines,
            key: "deal".into(),
        };
        let (first, last) = (r#"{"deal":1}"#, r#"{"deal":2}"#);
        for middle in [last, "\u{feff}{\"deal\":2}", r#"{"deal":1,"deal":2}"#] {
            let text = format!("{first}\n{middle}\n{last}\n");
            let end = ends.last_item_end(text.as_bytes(), false);
            assert_eq!(end, first.len(), "{middle}");
        }
    }
}
