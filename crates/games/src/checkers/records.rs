//! A line of a suite: a PDN FEN such as `B:W21-32:B1-11,K12`, or a list of moves.

use plylab_core::Side;

use super::board::{BLACK, CheckersPosition, PIECES, SQUARES, Squares, WHITE, back_rank, bits, number, span};

const RESULTS: [&str; 8] = ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0"];

/// The position that `text` starts from, and the moves that it plays from there.
pub fn read(text: &str) -> Result<(CheckersPosition, impl Iterator<Item = &str>), String> {
    let text = text.trim();
    let (position, moves) = if text.is_empty() {
        return Err("no position: write a FEN such as B:W21-32:B1-12, or moves such as 9-13 21-17".to_owned());
    } else if text.starts_with('[') {
        let (fen, moves) = split_tag(text).ok_or(r#"write the tag as [FEN "B:W21-32:B1-12"]"#)?;
        (read_fen(fen)?, moves)
    } else if text.contains(':') {
        (read_fen(without_result(text))?, "")
    } else if text.eq_ignore_ascii_case("startpos") {
        (CheckersPosition::START, "")
    } else {
        (CheckersPosition::START, text)
    };
    Ok((position, without_result(moves).split_whitespace().map(without_move_number).filter(|word| !word.is_empty())))
}

/// The value of a leading FEN tag, and what follows the tag.
fn split_tag(text: &str) -> Option<(&str, &str)> {
    let (tag, rest) = text.strip_prefix('[')?.split_once(']')?;
    let (name, value) = tag.trim_end().strip_suffix('"')?.split_once('"')?;
    name.trim().eq_ignore_ascii_case("FEN").then_some((value, rest))
}

fn without_result(text: &str) -> &str {
    let (body, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    if RESULTS.contains(&last) { body } else { text }
}

/// Drops `1.` or `1...`, which may stand alone or run into its move.
fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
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
