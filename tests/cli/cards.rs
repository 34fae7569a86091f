//! The same deals with their cards written in each way.

use crate::sandbox::{column, croupier};

const RANKS: &str = "23456789TJQKA";
const SUITS: &str = "cdhs";
const WORDS: [&str; 13] = [
    "Dois", "Três", "Quatro", "Cinco", "Seis", "Sete", "Oito", "Nove", "Dez", "Valete", "Dama",
    "Rei", "Ás",
];

/// A way to write cards: the flags, the header of one card with `#` for its name, and the cells for
/// a rank and a suit.
type Way = (&'static str, &'static str, fn(usize, usize) -> String);

const WAYS: [Way; 7] = [
    ("", "#_rank,#_suit", |rank, suit| {
        format!("{},{}", &RANKS[rank..=rank], &SUITS[suit..=suit])
    }),
    ("", "palo_#,valor_#", |rank, suit| {
        format!(
            "{},{}",
            ["tréboles", "diamantes", "corazones", "picas"][suit],
            rank + 2
        )
    }),
    ("", "#_value,#_suit", |rank, suit| {
        format!("{}.0,{}", (rank + 1) % 13 + 1, [4, 3, 1, 2][suit])
    }),
    ("", "#", |rank, suit| {
        format!(
            "{} de {}",
            WORDS[rank],
            ["paus", "ouros", "copas", "espadas"][suit]
        )
    }),
    ("--format rank-major", "#", |rank, suit| {
        (rank * 4 + suit).to_string()
    }),
    ("--format suit-major", "#", |rank, suit| {
        format!("{}.0", suit * 13 + rank)
    }),
    ("--format suit-major", "#", |rank, suit| {
        format!("[{}]", suit * 13 + rank)
    }),
];

/// A generated table, and the rank and suit of each card in each of its rows.
fn deals(args: &str) -> (String, Vec<Vec<(usize, usize)>>) {
    let text = croupier(&format!("generate {args} --count 1500"), "")
        .ok()
        .out;
    let cards = |line: &str| {
        let letters = line.split_once(',').unwrap().1.replace([',', ' '], "");
        let card = |at: usize| {
            (
                RANKS.find(&letters[at..=at]).unwrap(),
                SUITS.find(&letters[at + 1..=at + 1]).unwrap(),
            )
        };
        (0..letters.len()).step_by(2).map(card).collect()
    };
    let cards = text.lines().skip(1).map(cards).collect();
    (text, cards)
}

#[test]
fn every_way_gives_the_results_of_letters() {
    for (command, sample, names, result) in [
        (
            "poker",
            "poker --cards 5",
            "card1 card2 card3 card4 card5",
            "rank",
        ),
        (
            "poker",
            "poker --cards 7",
            "hole1 hole2 flop1 flop2 flop3 turn river",
            "rank",
        ),
        (
            "showdown",
            "showdown --cards 2",
            "p1_1 p1_2 p2_1 p2_2 board1 board2 board3 board4 board5",
            "ranking",
        ),
    ] {
        let (text, deals) = deals(sample);
        let wanted = column(&croupier(command, text).ok().out, result);
        for (flags, form, write) in WAYS {
            let header =
                Vec::from_iter(names.split(' ').map(|name| form.replace('#', name))).join(",");
            let cells = |deal: &Vec<(usize, usize)>| {
                Vec::from_iter(deal.iter().map(|&(rank, suit)| write(rank, suit))).join(",")
            };
            let rows = String::from_iter(
                (1..)
                    .zip(&deals)
                    .map(|(id, deal)| format!("{id},{},{}\n", cells(deal), id % 10)),
            );
            let ran = croupier(
                &format!("{command} -q {flags}"),
                format!("id,{header},label\n{rows}"),
            )
            .ok();
            assert!(
                ran.column(result) == wanted && ran.err.is_empty(),
                "{header} {flags}: {}",
                ran.err
            );
            if deals[0].len() == 5 {
                let rows = String::from_iter(deals.iter().map(|deal| cells(deal) + "\n"));
                assert!(
                    croupier(&format!("poker {flags}"), rows)
                        .ok()
                        .column(result)
                        == wanted,
                    "no header, {form} {flags}"
                );
            }
        }
    }
}

#[test]
fn numbers_are_never_read_without_their_order() {
    for text in [
        "33,37,41,45,49\n2,1,12,31,45\n",
        "{\"hand\":[33,37,41,45,49]}",
        "hole,board\n33 37,41 45 49\n",
    ] {
        croupier("poker", text)
            .exits(2)
            .says("--format rank-major")
            .says("--format suit-major");
        assert_eq!(
            croupier("poker --format rank-major", text)
                .ok()
                .column("rank")[0],
            "1"
        );
    }
    assert_eq!(
        croupier("poker --format suit-major --hand 0,1,2,3,12", "")
            .ok()
            .out,
        "Straight Flush\n"
    );
    croupier("poker --format rank-major", "0,1,2,3,4\n33,37,41,45,49\n")
        .exits(2)
        .says("--input-header yes");
    let ran = croupier("poker --format rank-major --input-header no", "0,1,2,3,4\n");
    assert_eq!(ran.ok().column("category"), ["Four of a Kind"]);
}

#[test]
fn a_bad_number_rejects_its_row_and_loses_no_column() {
    for header in [
        "hole1,hole2,flop1,flop2,flop3,turn,river",
        "c1,c2,c3,c4,c5,c6,c7",
        "x1,x2,x3,x4,x5,x6,x7",
    ] {
        let text = format!("{header}\n0,5,51,47,43,39,35\n1,2,3,4,9,20,255\n1,2,3,4,9,20,52\n");
        let ran = croupier("poker --format rank-major", text)
            .exits(1)
            .says("not a card: \"255\"");
        assert_eq!(ran.column("rank"), ["1", "", ""], "{header}");
    }
    croupier(
        "poker --format suit-major",
        "c1,c2,c3,c4,c5\n52,51,50,49,48\n",
    )
    .exits(2)
    .says("from 1 to 52");
    croupier(
        "poker -q --format rank-major",
        "hole,flop,t\n0 5,51 47 43,39\n",
    )
    .exits(2)
    .says("--ignore-column t");
    croupier("poker --hand 0,1,2,3,4", "")
        .exits(1)
        .says("--format suit-major");
    let shown = croupier("inspect -", "hand\n0 1 2 3 4\n51 47 43 39 35\n")
        .ok()
        .out;
    assert!(shown.contains("--format rank-major"), "{shown}");
}

#[test]
fn pairs_beside_letters_are_read_unless_they_describe_them() {
    for (args, text, category) in [
        (
            "",
            "hole1_rank,hole1_suit,hole2_rank,hole2_suit,board\nAce,Spades,Ace,Hearts,2c3d7h9sJc",
            "Pair",
        ),
        ("-c 1-4 --board-column 5", "A,s,A,h,2c3d7h9sJc", "Pair"),
        (
            "",
            "hole,flop,turn_rank,turn_suit\nAsKs,QsJs2d,T,h",
            "Straight",
        ),
        (
            "",
            "hole,board,card1_rank,card1_suit,card2_rank,card2_suit\nAsAh,2c3d7h,A,s,A,h",
            "Pair",
        ),
    ] {
        assert_eq!(
            croupier(&format!("poker {args}"), text)
                .ok()
                .column("category"),
            [category],
            "{text}"
        );
    }
}
