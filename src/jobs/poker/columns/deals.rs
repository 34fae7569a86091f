//! Finds where a table keeps its deals, and gives those columns their roles.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::folds::find_folds;
use super::games::{columns_without_games, find_games};
use super::names::Topic;
use super::notation::find_notation;
use super::players::{find_players, too_few_hands};
use super::profile::{Content, Profile, columns_of};
use super::single::find_hand;
use super::survey::Survey;
use super::uci::{are_uci, uci_seats};
use super::unread::check_unread_columns;
use crate::jobs::choose::{NoItems, take_for};
use crate::jobs::poker::cells::deal_columns::{DealColumns, Seats};
use crate::jobs::poker::cells::deals::Deals;
use crate::jobs::poker::cells::folds::Fold;
use crate::jobs::poker::cells::row_rules::RowRules;
use crate::jobs::poker::cells::street::{Street, Streets};
use crate::jobs::poker::flags::{CardFormat, DealOptions, OMAHA_HINT};
use crate::table::{Role, Sample};

const ONE_HAND: &str = "a row has one hand here: join its columns with commas";

impl DealOptions {
    /// Finds the columns of a deal, gives them their roles in `sample`, and guards the unread ones.
    pub fn find(&self, sample: &mut Sample) -> Result<Deals> {
        let mut take = |flag, name, detail| take_for(sample, flag, name, detail);
        let group = take("--group", &self.group_column, "group")?;
        let game = take("--game-column", &self.game_column, "game")?;
        let street = take("--street-column", &self.street_column, "street")?;
        let opponents = take("--opponents-column", &self.opponents_column, "opponents")?;
        let mut deal = self.chosen_cards(sample)?;
        let mut survey = Survey::of(sample, self, &deal);
        survey.rows.finish(group);

        let opponents = opponents.or(self.find_cards(&survey, &mut deal)?);
        deal.with_bare_ranges = survey.with_bare_ranges(&deal.seats.columns());
        let game = game.or(find_games(&survey).filter(|_| !self.is_game_given));
        if let Seats::Columns(seats) = &deal.seats
            && (seats.len() > 1 || group.is_some())
            && self.folded_column.is_none()
        {
            deal.folds = find_folds(&survey, seats);
        }
        for (columns, role) in deal.roles() {
            sample.assign(&deal.notation.with_suits(&columns), role)?;
        }
        sample.assign(game.as_slice(), Role::Detail("game"))?;
        sample.assign(opponents.as_slice(), Role::Detail("opponents"))?;
        let gameless = columns_without_games(sample).into_iter();
        sample.unreadable_as.extend(gameless.map(|at| (at, "game")));

        let (held, shared) = (
            survey.usual_hand(&deal.seats),
            survey.usual_count(&deal.board),
        );
        let has_board = shared >= 3 || shared == 0 && held == 4 && !deal.board.is_empty();
        ensure!(
            held < 4 || !has_board || self.is_game_given || game.is_some(),
            "hands have {held} hole cards and a board: {OMAHA_HINT}"
        );
        if self.street.is_some() || self.street_column.is_some() {
            ensure!(
                !deal.board.is_empty() || self.needs_board(held),
                "a street needs to know which of the cards in {} are the board; add --column and --board-column",
                sample.describe(&Vec::from_iter(sample.item_columns()))
            );
            let (parts, count) = ([&*deal.board, &deal.echoes], |at| survey.usual_count(&[at]));
            deal.streets = Some(Streets::new(self.street, street, sample, parts, count));
        }
        let dealt = shared.min(self.street.map_or(shared, Street::cards));
        let deals = Deals {
            columns: Arc::new(deal),
            rules: RowRules::new(self, game, sample),
            // An empty file has no column.
            group_column: self.group_column.as_ref().map(|_| group.unwrap_or(0)),
            opponents_column: opponents,
            cards: street.map_or(held + dealt, |_| 0),
        };
        check_unread_columns(sample, &survey, &deals).map(|()| deals)
    }

    /// The columns of cards and folds that flags name, and the table's notation.
    fn chosen_cards(&self, sample: &Sample) -> Result<DealColumns> {
        // An empty file has no column for a flag to name.
        let select = |list: Option<&String>| match list {
            Some(list) if sample.width() > 0 => sample.select(list),
            _ => Ok(Vec::new()),
        };
        let hands = Result::<Vec<_>>::from_iter(self.columns.iter().map(Some).map(select))?;
        let board = select(self.board_column.as_ref())?;
        let dead = select(self.dead_column.as_ref())?;
        let folded = select(self.folded_column.as_ref()).context("--folded")?;
        let notation = find_notation(sample, self, &[&*hands.concat(), &board, &dead].concat())?;
        let cards = |columns: &Vec<usize>| notation.without_suits(columns);
        Ok(DealColumns {
            seats: Seats::Columns(hands.iter().map(cards).collect()),
            board: cards(&board),
            dead: cards(&dead),
            folds: Vec::from_iter(folded.iter().map(|&column| Fold { seat: 0, column })),
            notation,
            ..DealColumns::default()
        })
    }

    /// Adds to `deal` the columns of cards that no flag names. If several hands are wanted and a
    /// row has only one, returns the column with its number of opponents.
    fn find_cards(&self, survey: &Survey, deal: &mut DealColumns) -> Result<Option<usize>> {
        if self.board_column.is_none() {
            [deal.board, deal.echoes] = survey.named_board();
        }
        if self.takes_ranges && self.dead_column.is_none() {
            let is_dead =
                |each: &Profile| each.topic == Topic::Dead && each.content != Content::Data;
            deal.dead = columns_of(survey.all(is_dead));
        }
        let (sample, chosen) = (&survey.sample, deal.seats.columns());
        let several = match (deal.players(), self.is_one_hand, self.one_hand_flag()) {
            (2.., true, Some(flag)) => bail!("{ONE_HAND}, or leave out {flag}"),
            (2.., true, None) => bail!("{ONE_HAND}, or use `croupier showdown`"),
            (_, true, _) => None,
            (0, ..) => find_players(survey, &deal.board)?,
            (1, ..) => (survey.usual_count(&chosen) == 10).then(|| Seats::TenCards(chosen.clone())),
            _ => Some(std::mem::take(&mut deal.seats)),
        };
        let lacks_hands = several.is_none() && !self.is_one_hand;
        let counts = survey.all(|each| each.content == Content::Data && each.counts_opponents());
        let opponents = counts.first().filter(|_| lacks_hands && self.takes_ranges);
        ensure!(
            !lacks_hands || opponents.is_some(),
            NoItems(too_few_hands(survey))
        );
        deal.seats = match (several, (!self.columns.is_empty()).then_some(chosen)) {
            (Some(seats), _) => seats,
            (_, hand) if self.format == Some(CardFormat::Uci) => uci_seats(sample, hand)?,
            (_, None) => find_hand(survey, &deal.board)?,
            (_, Some(hand)) if are_uci(sample, &hand) => Seats::Uci(hand),
            (_, Some(hand)) => Seats::Columns(vec![hand]),
        };
        let (hands, held) = (deal.seats.columns(), survey.usual_hand(&deal.seats));
        if let Some(whole) = survey.completed_board(&deal.board, &hands) {
            deal.board = whole;
        } else if deal.board.is_empty() && self.board_column.is_none() && self.needs_board(held) {
            deal.board = survey.unnamed_board(&hands).unwrap_or_default();
            if self.columns.is_empty() {
                survey.refuse_best_five(&deal.board, &hands)?;
            }
        }
        Ok(opponents.map(|each| each.at))
    }
}
