//! The lines that are drawn around and between the cells of a grid: `+---+` and `|`, Unicode's box
//! drawing, or those of a Markdown table.

use std::borrow::Cow;

/// The text with `|`, `-` and `+` for any drawn lines, and without Markdown's escapes.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains("\\\\") {
        return text.into();
    }
    let plain = |c| match c {
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => '|',
        '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' => '-',
        '╲' => '\\',
        '╳' | '█' | '▓' | '▒' | '░' | '■' => 'x',
        '\u{2500}'..='\u{257f}' => '+',
        other => other,
    };
    String::from_iter(text.replace("\\\\", "\\").chars().map(plain)).into()
}

/// The words of each row among the trimmed `lines` of a grid with a `|`.
pub(super) fn rows<'a>(lines: &[&'a str], is_dark: fn(&str) -> bool) -> Vec<Vec<&'a str>> {
    // Markdown wants a header even where a table has none, and its rule may be as short as `|-|-|`.
    let is_markdown = |rule: &&str| {
        rule.contains('|') && (is_rule(rule) || rule.contains("|-|") && is_drawn(rule))
    };
    let lines = match lines {
        [header, rule, rest @ ..] if is_markdown(rule) => {
            let is_row = header.split('|').map(str::trim).any(is_dark);
            [&[*header][..is_row.into()], rest].concat()
        }
        _ => lines.to_vec(),
    };
    let (rules, rows): (Vec<&str>, Vec<&str>) = lines.iter().partition(|line| is_rule(line));
    // A bar at the edge may be a frame, or may delimit a blank white cell. Horizontal rules with a `+`
    // show which.
    let mut marked = rules.iter().filter(|rule| rule.contains('+')).peekable();
    let is_framed = match marked.peek() {
        Some(_) => marked.any(|rule| rule.starts_with(['+', '|'])),
        None => rows.iter().all(|row| row.starts_with('|')),
    };
    let is_closed =
        rows.first().is_some_and(|top| top.ends_with('|')) && (is_framed || rules.is_empty());
    let inside = |row: &'a str| {
        let row = row.strip_prefix('|').filter(|_| is_framed).unwrap_or(row);
        row.strip_suffix('|').filter(|_| is_closed).unwrap_or(row)
    };
    let rows = rows.into_iter().map(inside);
    if rows.clone().any(|row| row.contains('|')) {
        rows.map(|row| row.split('|').map(str::trim).collect())
            .collect()
    } else {
        rows.map(|row| row.split_whitespace().collect()).collect()
    }
}

/// Whether a line is a horizontal rule. Single dashes between bars are cells instead.
fn is_rule(line: &str) -> bool {
    is_drawn(line)
        && (!line.contains(['|', ' ']) || line.contains(['+', '=', ':']) || line.contains("--"))
}

/// Whether a line has only the characters that rules are drawn with.
fn is_drawn(line: &str) -> bool {
    // The corners may be rounded, as in `.---.`.
    let is_rounded = |inner: &&str| inner.starts_with("--") && inner.ends_with("--");
    let inner = Some(line.trim_matches(['.', '\'', '`'])).filter(is_rounded);
    inner
        .unwrap_or(line)
        .bytes()
        .all(|byte| b"-=+|: ".contains(&byte))
}
