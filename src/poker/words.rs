//! The names of ranks and suits in English, Spanish and Portuguese.

use arrayvec::ArrayString;

use super::numbers::{small_number, uci_rank};
use super::{Card, Rank, Suit};

/// Longer names come first, so that `spades` is not read as `s` followed by `pades`.
const SUIT_NAMES: [[&str; 5]; 4] = [
    ["hearts", "heart", "♥", "♡", "h"],
    ["diamonds", "diamond", "♦", "♢", "d"],
    ["clubs", "club", "♣", "♧", "c"],
    ["spades", "spade", "♠", "♤", "s"],
];

/// Spanish and Portuguese ranks from the two up, without accents. Sota and caballo are left out,
/// since the Spanish deck numbers its cards otherwise.
const IBERIAN_RANKS: [&[&str]; 13] = [
    &["dos", "dois"],
    &["tres"],
    &["cuatro", "quatro"],
    &["cinco"],
    &["seis"],
    &["siete", "sete"],
    &["ocho", "oito"],
    &["nueve", "nove"],
    &["diez", "dez"],
    &["jota", "valete"],
    &["reina", "dama", "rainha"],
    &["rey", "rei"],
    &["as"],
];
const IBERIAN_SUITS: [&[&str]; 4] = [
    &["corazones", "corazon", "copas"],
    &["diamantes", "diamante", "ouros"],
    &["treboles", "trebol", "paus"],
    &["picas", "pica", "espadas"],
];

/// Reads a rank in English at the start of `text`, and gives the text after it.
pub(super) fn rank(text: &str) -> Option<(Rank, &str)> {
    if let Some(rest) = text.strip_prefix("10") {
        return Some((Rank::Ten, rest));
    }
    let mut words = Rank::ALL.into_iter().zip(Rank::WORDS);
    let by_word =
        words.find_map(|(rank, word)| Some((rank, strip_prefix_ignoring_case(text, word)?)));
    by_word.or_else(|| Some((Rank::from_letter(text.bytes().next()?)?, &text[1..])))
}

/// Reads a suit in English or as a symbol at the start of `text`, and gives the text after it.
pub(super) fn suit(text: &str) -> Option<(Suit, &str)> {
    let mut suits = Suit::ALL.into_iter().zip(SUIT_NAMES);
    suits.find_map(|(suit, names)| {
        Some((
            suit,
            names
                .iter()
                .find_map(|word| strip_prefix_ignoring_case(text, word))?,
        ))
    })
}

#[inline]
pub(super) fn strip_prefix_ignoring_case<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Which of the `lists` holds `word`, whatever its letter case and accents.
fn index_of_word(lists: &[&[&str]], word: &str) -> Option<usize> {
    let mut folded = ArrayString::<12>::new();
    for letter in word.chars() {
        match letter {
            // An accent that is typed after its letter.
            '\u{301}' | '\u{302}' => continue,
            'á' | 'Á' => folded.try_push('a'),
            'é' | 'É' | 'ê' | 'Ê' => folded.try_push('e'),
            'ó' | 'Ó' => folded.try_push('o'),
            _ => folded.try_push(letter.to_ascii_lowercase()),
        }
        .ok()?;
    }
    lists.iter().position(|words| words.contains(&&*folded))
}

/// Reads the whole of `text` as a rank: a letter, a word or one of UCI's numbers.
pub fn rank_alone(text: &str) -> Option<Rank> {
    let english = || rank(text).and_then(|(rank, rest)| rest.is_empty().then_some(rank));
    match small_number(text.as_bytes()) {
        Some(number) => uci_rank(number),
        None => english().or_else(|| Some(Rank::ALL[index_of_word(&IBERIAN_RANKS, text)?])),
    }
}

/// Reads the whole of `text` as a suit: a letter, a symbol or a word.
pub fn suit_alone(text: &str) -> Option<Suit> {
    match suit(text) {
        Some((suit, "" | "\u{fe0f}")) => Some(suit),
        _ => Some(Suit::ALL[index_of_word(&IBERIAN_SUITS, text)?]),
    }
}

/// Reads a card such as `Ás de ouros` or `10 picas` at the start of `text`, and gives the text
/// after it.
pub(super) fn iberian_card(text: &str) -> Option<(Card, &str)> {
    fn word(text: &str) -> (&str, &str) {
        let is_letter = |c: char| c.is_alphanumeric() || matches!(c, '\u{301}' | '\u{302}');
        text.split_at(text.find(|c| !is_letter(c)).unwrap_or(text.len()))
    }
    let (first, rest) = word(text);
    let (mut last, mut rest) = word(rest.strip_prefix([' ', '_'])?);
    if last.eq_ignore_ascii_case("de") {
        (last, rest) = word(rest.strip_prefix([' ', '_'])?);
    }
    let suit = Suit::ALL[index_of_word(&IBERIAN_SUITS, last)?];
    // 11 and 12 are the jack and queen in UCI's numbers, but the knight and king in the Spanish
    // deck.
    let is_court_number = small_number(first.as_bytes()).is_some_and(|number| number > 10);
    let rank = rank_alone(first).filter(|_| !is_court_number)?;
    Some((Card::new(rank, suit), rest))
}

#[cfg(test)]
mod tests {
    use crate::poker::Cards;

    #[test]
    fn spanish_and_portuguese_read_as_english_does() {
        for (text, wanted) in [
            ("Ás de ouros | Valete de copas | Dama de paus", "AdJhQc"),
            ("As de picas, 10 de Tréboles, rey de CORAZONES", "AsTcKh"),
            ("As de diamantes As", "AdAs"),
            ("A\u{301}s_de_espadas três de paus", "As3c"),
            ("['Q de copas', 'siete treboles']", "Qh7c"),
        ] {
            assert_eq!(text.parse::<Cards>(), Ok(wanted.parse().unwrap()), "{text}");
        }
        for text in ["12 de copas", "Sota de espadas", "Rey de", "As de bastos"] {
            assert!(text.parse::<Cards>().is_err(), "{text}");
        }
    }
}
