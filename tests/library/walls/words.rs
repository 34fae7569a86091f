//! Finds the words of the games in identifiers, strings and comments.

/// Each also counts with an `s`. Words that plain English or Rust needs are left out: fold, rank,
/// suit, turn, stack, range, win and grid.
const GAME_WORDS: &str = "poker holdem omaha card deal dealt dealer seat player rake muck mucked \
    flop preflop river board ante pot bet showdown equity \
    mahjong riichi tile meld yaku shanten \
    kakuro puzzle clue ";
/// After one of these, `hand` is a noun.
const BEFORE_NOUN: &str = "a the each every any no one of per its their for";
/// Before one of these, `hand` is otherwise a verb.
const AFTER_VERB: &str = "on over out back off to it them the a an each every its their this that \
    these those one all what";

pub fn is_among(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|other| other == name)
}

/// The words in lower case and the punctuation between them, each with its line number.
fn split(text: &str) -> Vec<(usize, String)> {
    let mut words: Vec<(usize, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.replace("\\n", " ").replace("\\t", " ");
        let mut previous = ' ';
        for letter in line.trim_start_matches([' ', '/', '!']).chars() {
            let is_hump = previous.is_lowercase() && letter.is_uppercase();
            if letter.is_alphabetic() && previous.is_alphabetic() && !is_hump {
                words.last_mut().unwrap().1.extend(letter.to_lowercase());
            } else if letter != ' ' && letter != '_' {
                words.push((number, letter.to_lowercase().collect()));
            }
            previous = letter;
        }
    }
    words
}

/// The words of a game in `text`, each with its line number.
pub fn game_words(text: &str) -> Vec<(usize, String)> {
    let (words, listed) = (split(text), Vec::from_iter(GAME_WORDS.split_whitespace()));
    let word = |at: usize| words.get(at).map_or("", |word| &word.1);
    let is_of_game = |&at: &usize| {
        let before = |count| word(at.wrapping_sub(count));
        match (before(2), before(1), word(at), word(at + 1)) {
            (_, "in" | "by" | "at" | "other", "hand", _)
            | ("in", "the", "hands", "of")
            | (_, _, "deal" | "deals" | "dealt", "with") => false,
            (_, previous, "hand" | "hands", next) => {
                is_among(BEFORE_NOUN, previous) || !is_among(AFTER_VERB, next)
            }
            ("status", ":", "timeout", _) | (_, "\"", "timeout", "\"") => true,
            (_, _, word, _) => listed.contains(&word.strip_suffix('s').unwrap_or(word)),
        }
    };
    let found = (0..words.len()).filter(is_of_game);
    found.map(|at| words[at].clone()).collect()
}
