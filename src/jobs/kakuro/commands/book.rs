//! A book of puzzles: one page of HTML, with no script, that prints on A4 and on Letter.

use std::num::NonZeroUsize;

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The parts of a book, which have the same grids on matching pages.
const PARTS: [&str; 2] = ["Puzzles", "Solutions"];

/// A puzzle in the book.
pub struct BookEntry {
    /// The puzzle's grade, or what is wrong with the puzzle.
    pub remark: &'static str,
    pub longest_side: usize,
    /// A drawing for each of [`PARTS`].
    pub drawings: [String; 2],
}

impl BookEntry {
    /// The most grids on a page that leave this puzzle's cells 7 mm wide, to write in.
    fn most_on_page(&self) -> usize {
        match self.longest_side {
            ..=12 => 4,
            13..=16 => 2,
            _ => 1,
        }
    }
}

/// The entries on one page, and how many the page has room for.
struct Page<'a> {
    first_number: usize,
    entries: &'a [BookEntry],
    room: usize,
}

fn paginate(mut entries: &[BookEntry], per_page: Option<NonZeroUsize>) -> Vec<Page<'_>> {
    let (mut pages, mut first_number) = (Vec::new(), 1);
    while !entries.is_empty() {
        let (mut len, mut room) = (0, usize::MAX);
        for entry in entries {
            let most = room.min(per_page.map_or(entry.most_on_page(), usize::from));
            if len >= most {
                break;
            }
            (len, room) = (len + 1, most);
        }
        pages.push(Page {
            first_number,
            entries: &entries[..len],
            room,
        });
        (first_number, entries) = (first_number + len, &entries[len..]);
    }
    pages
}

pub fn to_html(title: &str, entries: &[BookEntry], per_page: Option<NonZeroUsize>) -> String {
    let pages = paginate(entries, per_page);
    let book = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                title { (title) }
                style { (PreEscaped(include_str!("book.css"))) }
            }
            body {
                @for (part, name) in PARTS.into_iter().enumerate() {
                    @for (at, page) in pages.iter().enumerate() {
                        section.page {
                            header { h1 { (title) } span { (name) " · " (part * pages.len() + at + 1) } }
                            (grids(page, part))
                        }
                    }
                }
            }
        }
    };
    book.into_string() + "\n"
}

fn grids(page: &Page, part: usize) -> Markup {
    // A page is about three wide by four high, and two grids do best one above the other.
    let wide = (page.room as f64 * 0.75).sqrt().round() as usize;
    let columns = wide.max(1);
    let rows = page.room.div_ceil(columns);
    html! {
        div.grids style={ "--columns: " (columns) "; --rows: " (rows) } {
            @for (number, entry) in (page.first_number..).zip(page.entries) {
                figure {
                    figcaption { b { (number) } " " (entry.remark) }
                    (PreEscaped(&entry.drawings[part]))
                }
            }
        }
    }
}
