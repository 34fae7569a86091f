//! Says what the columns that are left could hold that would change a deal's result.

use anyhow::Result;

use super::details::{counts_opponents, fold_in_name, game_in, is_named_for_games};
use super::glance::may_be_cards;
use super::names::{self, Family, Name};
use super::profile::{Content, Profile, Survey};
use super::ranges::{describes, telling_parts};
use super::resemble::{is_mistyped, likeness};
use crate::jobs::poker::cells::deal_columns::{DealColumns, Seats};
use crate::jobs::poker::cells::deals::Deals;
use crate::jobs::poker::cells::folds::{is_folded, may_say_folded, says_folded};
use crate::jobs::poker::cells::notation::{CardNotation, numbered};
use crate::jobs::poker::cells::street::Street;
use crate::jobs::poker::flags::DealOptions;
use crate::jobs::unread::{Bearing, guard, is_filled, still_open, unread_columns};
use crate::jobs::vocabulary::{Blank, yes_or_no};
use crate::poker::numbers::small_number;
use crate::poker::{Cards, Game};
use crate::table::{Row, Sample};

/// No more rows of a group are looked at for each of its rows. A sound deal has far fewer.
const MOST_GROUP_ROWS: usize = 100;

/// The deal as it was found, against which the other columns are judged.
pub struct Found<'a> {
    pub deals: &'a Deals,
    pub survey: &'a Survey,
    pub options: &'a DealOptions,
    /// How many cards a player and the board usually have.
    pub held: usize,
    pub shared: usize,
}

impl Found<'_> {
    pub fn account_for_the_rest(&self, sample: &mut Sample) -> Result<()> {
        let unread = unread_columns(sample);
        for profile in &self.survey.profiles {
            for &at in profile.columns.iter().filter(|at| unread.contains(at)) {
                self.account_for(sample, profile, at)?;
            }
        }
        Ok(())
    }

    fn account_for(&self, sample: &mut Sample, profile: &Profile, at: usize) -> Result<()> {
        let (rows, notation) = (&self.survey.rows, &self.survey.notation);
        if notation.covers(at) {
            for column in notation.with_suits(&[at]) {
                let cards = Vec::from_iter(self.cards(sample, profile, at));
                let open = still_open(sample, rows, column, cards)?;
                guard(sample, column, |cell| !cell.is_empty(), open);
            }
            return Ok(());
        }
        let flag = sample.flag_value(&[at]);
        let bearings = [
            self.cards(sample, profile, at),
            self.games(profile, at, &flag),
            self.streets(profile, at, &flag),
            self.opponents(sample, profile, at),
        ];
        let mut open = still_open(sample, rows, at, bearings.into_iter().flatten().collect())?;
        // Whatever the first rows hold, later ones may have cards or a fold.
        let is_other_data = open.is_empty() && !matches!(profile.content, Content::Vacant(_));
        if is_other_data {
            open.extend(self.cards(sample, profile, at));
        }
        let folds = Vec::from_iter(self.folds(profile, &flag));
        let minds_folds = !folds.is_empty();
        open.extend(still_open(sample, rows, at, folds)?);
        let is_telling = |cell: &[u8]| may_be_cards(cell) || may_say_folded(cell);
        match (is_other_data, minds_folds) {
            (_, true) if fold_in_name(&profile.words).is_some() => {
                guard(sample, at, |cell| !cell.is_empty(), open)
            }
            (true, true) => guard(sample, at, is_telling, open),
            (true, false) => guard(sample, at, may_be_cards, open),
            (false, _) => guard(
                sample,
                at,
                |cell| is_filled(cell) || may_say_folded(cell),
                open,
            ),
        }
        Ok(())
    }

    fn is_comparing(&self) -> bool {
        self.deals.group_column.is_some() || self.deals.columns.players() > 1
    }

    /// Cards or ranges, with each way in which the flags leave room to read them.
    fn cards(&self, sample: &Sample, profile: &Profile, at: usize) -> Option<Bearing> {
        let deal = self.deals.columns.clone();
        let is_street = self.streets_to_come().contains(&at);
        let is_plain_data = matches!(profile.name, Name::Data | Name::Label | Name::Note);
        let least = match profile.content {
            Content::Vacant(Blank::Zero) | Content::Text | Content::Data | Content::SomeCards
                if is_plain_data =>
            {
                return None;
            }
            Content::Text | Content::Data if !is_street => 2,
            _ if profile.name == Name::Label => 2,
            _ => 1,
        };
        let remedies = self.readings(sample, profile, at)?;
        let is_vacant = matches!(profile.content, Content::Vacant(_));
        let takes_unclean = profile.is_filled() && profile.name != Name::Outcome;
        let minds_ranges = (self.options.takes_ranges || self.is_comparing())
            && !is_plain_data
            && self.options.columns.is_empty();
        let (has_ranges, is_covered) = (profile.has_ranges, deal.notation.covers(at));
        let numbering = match deal.notation {
            CardNotation::Numbers(numbering, _) if is_vacant && !is_plain_data => Some(numbering),
            _ => None,
        };
        let is_cards = move |cell: &str| {
            let found = likeness(cell).filter(|found| found.is_clean || takes_unclean);
            is_covered
                || found.is_some_and(|found| found.cards >= least)
                || least == 1 && is_mistyped(cell)
                || has_ranges && is_filled(cell.as_bytes())
                || minds_ranges && telling_parts(cell) > 0
                || numbering.is_some_and(|numbering| {
                    numbered(numbering, cell.as_bytes()).is_ok_and(|cards| !cards.is_empty())
                })
        };
        let shifts_seats = matches!(&deal.seats, Seats::Columns(players) if players.len() > 1
            && players.iter().flatten().any(|&seat| seat > at))
            && is_vacant
            && !is_plain_data
            && !is_street
            && !self.options.by_name
            && self.options.columns.is_empty();
        let is_new = move |row: Row| {
            let dealt = of_deal(row)
                .map(|row| deal.all_cards(row))
                .fold(Cards::EMPTY, Cards::union);
            match deal.notation.read(row, at) {
                Ok(cards) => !dealt.has_all(cards),
                Err(_) => !describes(row.trimmed(at), dealt),
            }
        };
        let things = if has_ranges { "ranges" } else { "cards" };
        let bearing = Bearing::new(things, remedies, is_cards).only_where(is_new);
        Some(bearing.stopping_run(shifts_seats))
    }

    /// The columns right after a short board that could hold the rest of it.
    fn streets_to_come(&self) -> Vec<usize> {
        let last = self
            .deals
            .columns
            .board
            .last()
            .copied()
            .unwrap_or(usize::MAX);
        let (mut room, mut columns) = (5usize.saturating_sub(self.shared), Vec::new());
        for next in self.survey.profiles.iter().filter(|each| each.at() > last) {
            let is_open = next.name == Name::Unknown || next.is_filled() && next.name == Name::Data;
            match room.checked_sub(next.cards.max(1)) {
                Some(left) if is_open => room = left,
                _ => break,
            }
            columns.extend(&next.columns);
        }
        columns
    }

    /// Whether the name of a source, or a flag, says that its cards are no part of the deal.
    fn is_excused(&self, profile: &Profile) -> bool {
        let (name, is_hand_sized) = (profile.name, profile.cards == self.held);
        let is_other_board =
            name == Name::Board || (3..=5).contains(&profile.cards) && !is_hand_sized;
        match name {
            Name::Dead => true,
            _ if is_other_board && self.options.board_column.is_some() => true,
            _ if self.is_comparing() || self.options.takes_ranges => {
                name == Name::Spare && !is_hand_sized
            }
            Name::Outcome => self.held + self.shared >= 5 || profile.cards < 5,
            _ => name == Name::Spare || self.is_another_players(profile),
        }
    }

    /// The flags that would read a column as a player's cards, as the board's, or as dead ones. Gives
    /// `None` if the column can be none of those.
    fn readings(&self, sample: &Sample, profile: &Profile, at: usize) -> Option<Vec<String>> {
        let (options, deal, name) = (self.options, &self.deals.columns, profile.name);
        let own = if profile.is_filled() {
            profile.columns.clone()
        } else {
            vec![at]
        };
        let with = |columns: &[usize]| sample.flag_value(&[columns, &own].concat());
        let is_hand_sized = profile.cards == self.held || !profile.is_filled();
        let is_open = !self.is_excused(profile);
        let is_unseated = is_open && options.columns.is_empty();
        let may_be_shared = name != Name::Seat && !profile.has_ranges;

        let as_player = match &deal.seats {
            _ if !is_unseated || name == Name::Board => None,
            Seats::Columns(players) if players.len() > 1 => is_hand_sized.then(|| {
                let mut all = [&players[..], std::slice::from_ref(&own)].concat();
                all.sort();
                let flags = Vec::from_iter(all.iter().map(|each| sample.flag_value(each)));
                format!(
                    "add --column {} if it is a player's",
                    flags.join(" --column ")
                )
            }),
            Seats::Columns(hand) if profile.cards < 2 => Some(format!(
                "add --column {} if it is part of the hand",
                with(&hand[0])
            )),
            _ => Some(format!("add --column {} if it is the hand", with(&[]))),
        };
        let needs_board = self.shared > 0 || self.held < 5 || options.rules.game == Game::Omaha;
        let board = match self.streets_to_come() {
            next if next.contains(&at) && profile.is_filled() => {
                Some(sample.flag_value(&[&deal.board[..], &next].concat()))
            }
            _ if name == Name::Board => Some(with(&[])),
            next if next.contains(&at)
                || self.shared + profile.cards.max(1) <= 5 && profile.cards != self.held =>
            {
                Some(with(&deal.board))
            }
            _ => None,
        };
        let board = board
            .filter(|_| is_open && may_be_shared && needs_board && options.board_column.is_none());
        let as_board =
            board.map(|board| format!("add --board-column {board} if it is the board's"));
        let is_dead = (is_unseated || matches!(name, Name::Dead | Name::Spare)) && may_be_shared;
        let as_dead = (is_dead && options.takes_ranges && options.dead_column.is_none())
            .then(|| format!("add --dead-column {} if it is out of the deck", with(&[])));
        let readings = Vec::from_iter([as_player, as_board, as_dead].into_iter().flatten());
        (is_unseated || !readings.is_empty()).then_some(readings)
    }

    /// `hand2` and `runout_cards` are another player's only if they have the size and no other use.
    fn is_another_players(&self, profile: &Profile) -> bool {
        let owner = names::without_numbers(&names::owner(&profile.words));
        let is_hand_sized = profile.cards == self.held || profile.cards == 0;
        match (profile.name, profile.family()) {
            (Name::Seat, _) => owner != ["hero"] && (is_hand_sized || !owner.is_empty()),
            (Name::Unknown, Some(Family::Owned(ending))) => {
                is_hand_sized
                    && (ending != "cards" && ending != "card" || self.held + self.shared >= 7)
            }
            _ => false,
        }
    }

    fn games(&self, profile: &Profile, at: usize, flag: &str) -> Option<Bearing> {
        let (is_named, read) = (is_named_for_games(profile), self.deals.rules.column);
        let is_other = move |row: Row| {
            let played = read.and_then(|read| game_in(row.trimmed(read), true));
            game_in(row.trimmed(at), is_named) != Some(played.unwrap_or(Some(Game::High)))
        };
        let remedies = [
            format!("add --game-column {flag}"),
            "name one game with --game".into(),
        ];
        let bearing = Bearing::new("games", remedies, move |cell| {
            game_in(cell, is_named).is_some()
        });
        let is_settled = self.options.is_game_given || self.options.game_column.is_some();
        (!is_settled).then(|| bearing.only_where(is_other))
    }

    fn streets(&self, profile: &Profile, at: usize, flag: &str) -> Option<Bearing> {
        let deal = self.deals.columns.clone();
        let takes_numbers = profile.words == ["street"];
        // Numbers are taken to count from 0, which makes each the latest street that it could be.
        let street = move |cell: &[u8]| match small_number(cell) {
            Some(number) if takes_numbers => Street::ALL.get(usize::from(number)).copied(),
            _ => Street::named(cell),
        };
        let is_settled = deal.streets.is_some();
        // A player who is out may have the street of their fold.
        let runs_past = move |row: Row| {
            let last = of_deal(row).filter_map(|row| street(row.cell(at))).max();
            let last = last.filter(|&last| last != Street::River);
            last.is_some_and(|last| of_deal(row).any(|row| board_size(&deal, row) > last.cards()))
        };
        let remedy = format!("add --street-column {flag} to cut each board at its street");
        let bearing = Bearing::new("streets", [remedy], move |cell| {
            street(cell.as_bytes()).is_some()
        });
        (!is_settled).then(|| bearing.only_where(runs_past))
    }

    fn opponents(&self, sample: &Sample, profile: &Profile, at: usize) -> Option<Bearing> {
        let deal = self.deals.columns.clone();
        let differs = move |row: Row| {
            let seated: usize = of_deal(row).map(|row| deal.hands_in(row)).sum();
            small_number(row.cell(at)).is_some_and(|count| usize::from(count) + 1 != seated)
        };
        let remedy = "give a hand or the range random to each opponent".to_owned();
        let is_count = |cell: &str| small_number(cell.as_bytes()).is_some_and(|count| count > 0);
        let bears =
            self.options.takes_ranges && self.is_comparing() && counts_opponents(sample, profile);
        bears.then(|| Bearing::new("numbers of opponents", [remedy], is_count).only_where(differs))
    }

    fn folds(&self, profile: &Profile, flag: &str) -> Option<Bearing> {
        let yes_is_out = fold_in_name(&profile.words);
        let is_fold = move |cell: &str| match yes_is_out {
            Some(true) => is_folded(cell.as_bytes()) != Some(false),
            Some(false) if yes_or_no(cell.as_bytes()) == Some(false) => true,
            _ => says_folded(cell.as_bytes()),
        };
        let (deal, is_grouped) = (
            self.deals.columns.clone(),
            self.deals.group_column.is_some(),
        );
        let remedy = if is_grouped && yes_is_out != Some(false) {
            format!("add --folded {flag}")
        } else {
            "write fold in place of the cards of each player who is out".to_owned()
        };
        let bearing = Bearing::new("folds", [remedy], is_fold).in_any_cell();
        let bearing = bearing.only_where(move |row| deal.hands_in(row) > usize::from(!is_grouped));
        let is_settled = self.options.folded_column.is_some() || profile.is_filled();
        (self.is_comparing() && !is_settled).then_some(bearing)
    }
}

/// The rows of the deal that has this row.
fn of_deal(row: Row<'_>) -> impl Iterator<Item = Row<'_>> {
    row.item().rows().take(MOST_GROUP_ROWS)
}

/// Without columns of its own, a lone player's board is all but the first two cards.
fn board_size(deal: &DealColumns, row: Row) -> usize {
    if deal.board.is_empty() && deal.players() == 1 {
        return deal.all_cards(row).len().saturating_sub(2);
    }
    deal.read_board(row).map_or(0, Cards::len)
}
