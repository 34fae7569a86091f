//! What each column of a file is used for. A column without a role is only copied.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// Holds the item, or one of the items that a row compares. A row that is blank in all such columns has none.
    Item(String),
    /// Holds something else that the results depend on, such as the rules of its row.
    Detail(&'static str),
    /// Is compared with the result of this name.
    Label(String),
    /// Is only copied, at the user's request.
    Ignored,
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Item(name) => out.write_str(name),
            Self::Detail(name) => out.write_str(name),
            Self::Label(result) => write!(out, "label for {result}"),
            Self::Ignored => out.write_str("ignored"),
        }
    }
}
