//! A line of a suite: a PDN FEN such as `B:W21-32:B1-11,K12`, or a list of moves.

use plylab_core::{Notation, Side};

use super::board::{BLACK, CheckersPosition, PIECES, SQUARES, Squares, WHITE, back_rank, bits, number, span};
use super::rules::Checkers;
use crate::movetext;

/// PDN's number for English checkers.
const GAME_TYPE: &str = "21";

/// The position that `text` starts from, and the moves that it plays from there.
pub fn read(text: &str) -> Result<(CheckersPosition, impl Iterator<Item = &str>), String> {
    let (tags, rest) = movetext::split_tags(text)?;
    if let Some(kind) = movetext::tag(&tags, "GameType")?.filter(|kind| kind.split(',').next() != Some(GAME_TYPE)) {
        return Err(format!("game type `{kind}` is not English checkers, which is {GAME_TYPE}"));
    }
    let mut words = movetext::words(rest)?;
    words.pop_if(|last| movetext::is_result(last));
    let position = if let Some(fen) = movetext::tag(&tags, "FEN")? {
        read_fen(fen)?
    } else if words.iter().any(|word| word.contains(':')) {
        let fen = rest.split('{').next().unwrap_or(rest).trim_end();
        let ending = fen.rsplit_once(char::is_whitespace).filter(|(_, last)| movetext::is_result(last));
        if movetext::words(&rest[fen.len()..])?.into_iter().any(|word| !movetext::is_result(word)) {
            return Err(r#"moves can follow a FEN only if it is in its tag, as in [FEN "..."] 9-13"#.to_owned());
        }
        words.clear();
        read_fen(ending.map_or(fen, |(body, _)| body).trim_matches('"'))?
    } else if movetext::moves(words.iter().copied()).next().is_none() {
        return Err("no position: write a FEN such as B:W21-32:B1-12, or moves such as 9-13 21-17".to_owned());
    } else {
        if Checkers::is_start(words[0]) {
            words.remove(0);
        }
        movetext::check_first_number(&words)?;
        CheckersPosition::START
    };
    Ok((position, movetext::moves(words)))
}

fn read_fen(text: &str) -> Result<CheckersPosition, String> {
    let text = text.trim().trim_end_matches('.').to_ascii_uppercase();
    let fields: Vec<&str> = text.split(':').map(str::trim).collect();
    let [mover, first, second] = fields[..] else {
        return Err(format!("a FEN has 3 fields, as in B:W21-32:B1-12, not {}", fields.len()));
    };
    let Some((side, "")) = split_side(mover) else {
        return Err(format!("side to move `{mover}`: write B or W"));
    };
    let (black, white) = match (split_side(first), split_side(second)) {
        (Some((BLACK, black)), Some((WHITE, white))) | (Some((WHITE, white)), Some((BLACK, black))) => (black, white),
        _ => return Err(format!("piece lists `{first}` and `{second}`: start one with W and the other with B")),
    };
    let mut position = CheckersPosition { own: 0, enemy: 0, kings: 0, side };
    for (owner, name, list) in [(BLACK, "Black", black), (WHITE, "White", white)] {
        position = position.seen_by(owner);
        place_own_pieces(&mut position, list).map_err(|cause| format!("{name}'s pieces: {cause}"))?;
    }
    Ok(position.seen_by(side))
}

fn letter(side: Side) -> char {
    if side == BLACK { 'B' } else { 'W' }
}

fn split_side(field: &str) -> Option<(Side, &str)> {
    [BLACK, WHITE].into_iter().find_map(|side| Some((side, field.strip_prefix(letter(side))?)))
}

/// Gives the side to move the pieces of a list such as `1-4,K18`.
fn place_own_pieces(position: &mut CheckersPosition, list: &str) -> Result<(), String> {
    for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let squares = read_range(item.strip_prefix('K').unwrap_or(item))?;
        if let Some(square) = lowest_number(squares & !position.empty()) {
            return Err(format!("square {square} is used twice"));
        }
        if item.starts_with('K') {
            position.kings |= squares;
        } else if let Some(square) = lowest_number(squares & back_rank(position.side.opponent())) {
            return Err(format!("a man on {square} would have been crowned; write K{square}"));
        }
        position.own |= squares;
    }
    match position.own.count_ones() {
        0..=PIECES => Ok(()),
        count => Err(format!("there are {count}, but a side has at most {PIECES}")),
    }
}

fn lowest_number(squares: Squares) -> Option<u8> {
    bits(squares).next().map(number)
}

fn read_range(text: &str) -> Result<Squares, String> {
    let read_square = |word: &str| {
        let square = word.trim().parse().ok().filter(|square| (1..=SQUARES).contains(square));
        square.ok_or_else(|| format!("`{word}` is not a square from 1 to {SQUARES}"))
    };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match span(read_square(first)?, read_square(last)?) {
        0 => Err(format!("the range `{text}` runs backwards")),
        squares => Ok(squares),
    }
}

pub fn write_fen(position: &CheckersPosition) -> String {
    let spell = |bit: u8| format!("{}{}", if position.kings & 1 << bit != 0 { "K" } else { "" }, number(bit));
    let list = |side| bits(position.seen_by(side).own).map(spell).collect::<Vec<_>>().join(",");
    format!("{}:W{}:B{}", letter(position.side), list(WHITE), list(BLACK))
}
