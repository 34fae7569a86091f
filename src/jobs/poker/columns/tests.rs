//! Which columns are read as what. In a table, `/` ends a line, `H` stands for two hole cards, `B`
//! for a board, `F` for a flop and `C` for one card, all different within a row.

use super::numbered;
use crate::jobs::poker::cells::street::Street;
use crate::jobs::poker::flags::{CardFormat, DealOptions};
use crate::poker::{Card, Rank, Suit};
use crate::table::Sample;

fn sample(text: &str) -> Sample {
    let line = |(number, line): (usize, &str)| {
        let deck = Rank::ALL.map(|rank| Suit::ALL.map(|suit| Card::new(rank, suit).to_string()));
        let mut deck = deck.as_flattened().iter().skip(number).map(String::as_str);
        let cell = |cell: &str| match ["C", "H", "F", "", "B"]
            .iter()
            .position(|&sign| sign == cell)
        {
            Some(at) if !cell.is_empty() => deck.by_ref().take(at + 1).collect(),
            _ => cell.to_owned(),
        };
        line.split(',').map(cell).collect::<Vec<_>>().join(",")
    };
    Sample::of(&Vec::from_iter(text.split('/').enumerate().map(line)).join("\n"))
}

/// The columns read, or else the refusal.
fn read(text: &str, change: impl Fn(&mut DealOptions)) -> String {
    let (mut sample, mut options) = (sample(text), DealOptions::default());
    change(&mut options);
    let refusal = options.find(&mut sample).err();
    refusal.map_or_else(|| sample.columns_read(), |refusal| refusal.to_string())
}

fn one(text: &str) -> String {
    read(text, |options| options.is_one_hand = true)
}

fn several(text: &str) -> String {
    read(text, |_| {})
}

fn equity(text: &str) -> String {
    read(text, |options| options.takes_ranges = true)
}

fn grouped(text: &str) -> String {
    read(text, |options| {
        (options.is_one_hand, options.group_column) = (true, Some("deal".into()))
    })
}

/// A line for each case, as `TABLE -> WANTED`.
fn cases(lines: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = lines.trim().lines();
    lines.map(|line| line.trim().split_once(" -> ").unwrap())
}

#[track_caller]
fn reads(find: fn(&str) -> String, lines: &str) {
    for (text, wanted) in cases(lines) {
        assert_eq!(find(text), wanted, "{text}");
    }
}

#[track_caller]
fn says(find: impl Fn(&str) -> String, lines: &str) {
    for (text, part) in cases(lines) {
        assert!(find(text).contains(part), "{text}: {}", find(text));
    }
}

#[test]
fn a_seat_without_cards_is_one_by_its_name() {
    reads(
        several,
        "
        p1,p2,p3,board/0,H,H,B -> p1, p2, p3, board
        p1,p2,board/False,--,B -> p1, p2, board
        p1_cards,p2_cards,p3_cards/,H,H -> p1_cards as p1, p2_cards as p2, p3_cards as p3
        sb,bb,btn/0,H,H -> sb as p1, bb as p2, btn as p3
        hero,villain1,villain2/,H,H -> hero as p1, villain1 as p2, villain2 as p3
        player1,hand1,player2,hand2/,H,0,H -> hand1 as p1, hand2 as p2
        sb,bb,hero,villain/0,0,H,H -> hero as p1, villain as p2
        p1a,p1b,p2a,p2b,p3a,p3b/0,0,C,C,C,C -> p1a+p1b as p1, p2a+p2b as p2, p3a+p3b as p3",
    );
}

#[test]
fn a_seat_without_cards_is_one_by_its_place() {
    reads(
        several,
        "
        al,bo,cy/H,0,H -> al as p1, bo as p2, cy as p3
        al,bo,cy,di/fold,H,H,?? -> al as p1, bo as p2, cy as p3, di as p4
        al,bo,cy,board/H,H,n.a.,B -> al as p1, bo as p2, cy as p3, board
        al,bo,cy/AhAx,H,H/fold,H,H -> al as p1, bo as p2, cy as p3
        al,Best,cy/H,fold,H -> al as p1, Best as p2, cy as p3
        al,bo,cy/H,H,Ah?? -> al as p1, bo as p2, cy as p3
        hero,suited,villain/H,False,H -> hero as p1, villain as p2
        al,,bo/H,,H -> al as p1, bo as p2
        id,al,pot,bo,action/0,H,0,H,call -> al as p1, bo as p2
        note,al,al_allin,bo/,H,False,H -> al as p1, bo as p2
        al1,al2,bo1,bo2,cy1,cy2/C,C,,,C,C -> al1+al2 as p1, bo1+bo2 as p2, cy1+cy2 as p3",
    );
}

#[test]
fn a_players_cards_go_together_in_any_order() {
    reads(several, "
        c1_p1,c1_p2,c2_p1,c2_p2/C,C,C,C -> c1_p1+c2_p1 as p1, c1_p2+c2_p2 as p2
        card1_hero,card2_hero,card1_villain,card2_villain/C,C,C,C -> card1_hero+card2_hero as p1, card1_villain+card2_villain as p2
        hand1_0,hand1_1,hand2_0,hand2_1,board_0,board_1,board_2/C,C,C,C,C,C,C -> hand1_0+hand1_1 as p1, hand2_0+hand2_1 as p2, board_0+board_1+board_2 as board");
}

#[test]
fn hidden_hole_cards_and_streets_are_still_read() {
    reads(
        one,
        "
        hole,flop,turn,river/H,F,0,0 -> hole as hand, flop+turn+river as board
        mine,board/??,B -> mine as hand, board
        card1,card2,board/,,B -> card1+card2 as hand, board
        hole,shared/,B -> hole as hand, shared as board
        h1,h2,b1,b2,b3/C,C,C,C,C -> h1+h2 as hand, b1+b2+b3 as board
        hole,flop,board/H,2c3c4c,2c3c4c -> hole as hand, flop+board as board
        who,mine,shared/Al,AhAx,B -> mine as hand, shared as board
        kind,mine/AKo,B -> mine as hand
        note,board/,B -> board",
    );
}

#[test]
fn a_column_with_one_meaning_is_read() {
    reads(
        one,
        "
        kind,hand/Short Deck,B -> kind as game, hand
        game,hand/short,B -> game, hand
        a,b,c,d/H,F,C,C -> a as hand, b+c+d as board
        hole,first,turn,river/H,F,C,C -> hole as hand, first+turn+river as board
        first,second,board/C,C,B -> first+second as hand, board
        hero_cards,villain_cards,board/H,H,B -> hero_cards as hand, board
        hero,villain,board/??,H,B -> hero as hand, board",
    );
    reads(
        several,
        "
        Turner,River,Winston,board/H,H,H,B -> Turner as p1, River as p2, Winston as p3, board
        Ann,Hash,board/H,AhKd,B -> Ann as p1, Hash as p2, board
        Adams,Best,Clark/H,H,H -> Adams as p1, Best as p2, Clark as p3
        p1,p1_folded,p2,p2_action/H,no,H,fold -> p1, p1_folded+p2_action as folded, p2",
    );
    reads(
        grouped,
        "
        deal,hole,action_pre,action_flop/1,H,fold,/1,H,3bet,check-fold -> deal as group, hole as hand, action_pre+action_flop as folded
        deal,hole,folded_on/1,H,flop/1,H, -> deal as group, hole as hand, folded_on as folded
        deal,hole,status/1,H,active/1,H,folded -> deal as group, hole as hand, status as folded",
    );
    reads(
        equity,
        "
        ann,bob,cy/H,H,QQ+ -> ann as p1, bob as p2, cy as p3
        p1,p2,dead_rank,dead_suit/AsKs,2h2d,Q,c -> p1, p2, dead_rank+dead_suit as dead
        p1,p2,dead_cards/H,H,H -> p1, p2, dead_cards as dead
        hand,num_opponents/H,3 -> hand, num_opponents as opponents",
    );
}

#[test]
fn a_column_that_cannot_change_the_result_is_passed_over() {
    reads(
        one,
        "
        hero,villain,board/H,H,B -> hero as hand, board
        hand,best/B,B -> hand
        hand,top/2c3c4c5c9d,9d -> hand
        mine,note/B,lost to AhKhQh/B, -> mine as hand
        initials,c1,c2,c3,c4,c5/C,C,C,C,C,C -> c1 to c5 as hand
        table,hand/Omaha II,B -> hand
        state,event,hand/Texas,NLHE,B/Ohio,Main Event,B -> hand
        hole,board,flop,turn/H,B,bet,check -> hole as hand, board
        depth,game,hand/short,27,B -> hand
        hole,board,street,action/H,F,flop,fold -> hole as hand, board",
    );
    reads(
        several,
        "
        p1,p1_best,p2,p2_best,board/AsKs,AsKs9d4c3c,2h2d,2h2d9d4c3c,3c4c9d -> p1, p2, board
        p1_cards,p1_best,p2_cards,p2_best,board/AsKs,AsKs9d4c3c,2h2d,2h2d9d4c3c,3c4c9d -> p1_cards as p1, p2_cards as p2, board
        p1,p2,winning_hand/AsKs,2h2d,AsKs -> p1, p2
        Anna,Ben,Sieger/AsKs,2h2d,AsKs/3c4c,9h9d,9h9d -> Anna as p1, Ben as p2
        a,b,winners,ranking/H,H,Razz,Fold -> a as p1, b as p2
        p1,p2,burn,fold_equity/H,H,C,0.3 -> p1, p2",
    );
    reads(
        equity,
        "
        hero,hero_range,villain/AsKs,AKs,H -> hero as p1, villain as p2
        p1,p2,opponents/H,H,1 -> p1, p2",
    );
}

#[test]
fn any_other_column_stops_the_run_with_the_flags_of_its_readings() {
    says(
        one,
        "
        hand,more/B,H -> --ignore-column more
        c1,c2,c3,c4,c5,zork/C,C,C,C,C,C -> --column 1-6
        hand,final_hand/B,B -> --column final_hand
        hole,flop,x,y/H,F,C,C -> --board-column 2-4
        hole,board,board2/H,B,B -> --board-column board2
        hole,flop,later_cards/H,F,H -> --board-column flop,later_cards
        mine,board/,B -> --column mine
        start,board/AKo,B/T9s,B -> --column start
        hole,board,at/H,B,turn -> --street-column at
        hole,board,street/H,B,1 -> --ignore-column street
        hand,is_razz/B,1 -> --ignore-column is_razz
        hand,game/B,Cash/B,Cash/B,Razz -> --game-column game
        start,draw/B,H -> --column start or --column draw
        hand,name/B,Razz -> --game-column name
        hand,kind/B,Razz Night -> --ignore-column kind",
    );
    says(
        several,
        "
        al,bo,cy/0,H,H -> --names
        al,bo,cy/,H,H -> --names
        al,bo,cy/quit,H,H/fold,H,H -> --ignore-column al
        al,bo,board,cy/H,H,B,H -> --column al --column bo --column cy
        hero,villain,zork/H,H,H -> --ignore-column zork
        hand,winning_hand/B,B -> cannot find two or more hands
        al,bo,winning_hand/H,H,H -> --ignore-column winning_hand
        al,bo,cy/H,H,QQ -> --ignore-column cy
        p1,p2,p3,p3_in/H,H,H,0 -> --ignore-column p3_in
        p1_down,p1_up,p2_down,p2_up/H,F,H,F -> --column p1_down,p1_up --column p2_down,p2_up
        p1,p2,actions/H,H,p2 folds -> --ignore-column actions
        p1,p2,p2_folded_to_3bet/H,H,1 -> --ignore-column p2_folded_to_3bet
        p1,p2,p3,folded/H,H,H,p3 -> --ignore-column folded",
    );
    says(
        grouped,
        "
        deal,hole,Aktion/1,H,call/1,H,fold -> --folded Aktion
        deal,hole,a,b/1,H,call,fold/1,H,fold, -> --folded a,b
        deal,hole,result/1,H,won/1,H,mucked -> --ignore-column result
        deal,hole,active/1,H,1/1,H,0 -> --ignore-column active",
    );
    says(
        equity,
        "
        policy,ann,bob/random,H,H -> --ignore-column policy
        ann,bob,mesa/2c3c4c5c,2d3d4d5d,2h3h4h5h -> --board-column mesa
        p1,p2,tot/H,H,C -> --dead-column tot
        p1,p1_range,p2/AsKs,QQ+,H -> --ignore-column p1_range
        p1,p2,opponents/H,H,3 -> --ignore-column opponents",
    );
}

#[test]
fn what_could_be_two_things_is_refused_with_the_flag() {
    says(
        one,
        "
        hand,hand/B,B -> --column 1 or --column 2
        hand,cards/B,B -> --column cards
        p1_c1,p1_c2,p2_c1,p2_c2,board/C,C,C,C,B -> --column p1_c1,p1_c2 or
        hand,shown/AsKs,AsKsQsJsTs -> --column shown
        hand,best/AsKs,AsKsQsJsTs -> --column best
        hole,flop,fourth/H,F,C -> --ignore-column fourth",
    );
}

#[test]
fn two_hands_where_a_flag_asks_for_one_are_refused_with_that_flag() {
    let opposed = |text: &str| {
        read(text, |options| {
            (options.is_one_hand, options.takes_ranges) = (true, true)
        })
    };
    for text in [
        "deal,p1,p2,board/1,H,H,B",
        "deal,all/1,2c3c4c5c6c2d3d4d5d6d",
    ] {
        assert!(grouped(text).contains("leave out --group"), "{text}");
        assert!(opposed(text).contains("leave out --opponents"), "{text}");
    }
}

#[test]
fn a_header_too_short_for_uci_is_described_as_far_as_it_goes() {
    let refusal = read("a,b", |options| {
        (options.format, options.street) = (Some(CardFormat::Uci), Some(Street::Flop));
        options.is_one_hand = true;
    });
    assert!(refusal.contains(r#"columns "a" and "b""#), "{refusal}");
}

#[test]
fn uci_pairs_go_on_as_far_as_names_or_cards_do() {
    says(
        one,
        "
        S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,S6,C6,S7,C7/1,2,2,5,3,7,4,9,1,11,2,11,0,0 -> S1 to C7 as
        S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,class,part/1,2,2,5,3,7,4,9,1,11,1,3 -> S1 to C5 as
        a,b,c,d,e,f,g,h,i,j,k,l,m,n,o/1,2,2,5,3,7,4,9,1,11,2,11,3,11,3 -> a to n as
        a,b,c,d,e,f,g,h,i,j,k,l/1,2,2,5,3,7,4,9,1,11,1,2 -> the poker hand could be",
    );
}

#[test]
fn ranks_and_suits_go_together_by_name_or_by_place() {
    reads(
        one,
        "
        id,rank1,suit1,rank2,suit2,rank3,suit3,rank/1,10,h,J,d,2,c,3 -> rank1 to suit3 as hand
        r1,s1,r2,s2,r3,s3,r4,s4,r5,s5/10,1,11,3,2,4,9,2,14,1 -> r1 to s5 as hand
        C1,C2,C3,C4,C5,S1,S2,S3,S4,S5/10,11,2,9,14,1,3,4,2,1 -> C1 to S5 as hand
        a1,b1,a2,b2,a3,b3,a4,b4,a5,b5,label/10,1,11,3,2,4,9,2,14,1,0 -> a1 to b5 as hand
        hand,top_rank,top_suit,low_rank,low_suit/Ah2c3c4c9d,A,h,2,c -> hand",
    );
    says(
        one,
        "
        x,a1,b1,a2,b2,a3,b3,a4,b4,a5,y/1,h,10,d,J,c,2,s,9,h,3 -> each suit could go
        rank1,suit1,rank2,suit2,rank3,suit3/10,0,11,3,2,0 -> the ranks or suits in",
    );
    reads(several, "
        p1_rank1,p1_suit1,p1_rank2,p1_suit2,p2_rank1,p2_suit1,p2_rank2,p2_suit2/A,h,K,h,2,c,2,d -> p1_rank1+p1_suit1+p1_rank2+p1_suit2 as p1, p2_rank1+p2_suit1+p2_rank2+p2_suit2 as p2");
}

#[test]
fn numbers_need_their_order_and_are_told_from_ids_and_labels() {
    let tables = "
        a,b,c,d,e/0,37,41,45,49 -> a to e as hand
        id,card1,card2,card3,card4,card5,y/7,0,37,41,45,49,3 -> card1 to card5 as hand
        n,a,b,c,d,e/1,0,37,41,45,49/2,0,37,41,45,49/3,0,37,41,45,49 -> a to e as hand
        hole,flop,turn,river,pot/[0 37],[41 45 49],3,-1,20 -> hole as hand, flop+turn+river as board
        a,b,c,d,e,y/0,37,41,45,49,3 -> cannot tell whether";
    let format = Some(CardFormat::RankMajor);
    let as_numbers =
        |options: &mut DealOptions| (options.is_one_hand, options.format) = (true, format);
    says(|text| read(text, as_numbers), tables);
    assert!(cases(tables).all(|(text, _)| one(text).contains(numbered::ORDERS)));
}
