//! A line of a suite: FEN, EPD or moves, in the dialects that published suites use.

use std::iter;

use cozy_chess::Board;
use plylab_core::{Depth, Notation, NotationError, Record};

use super::fen;
use super::notation::{MARKS, is_move};
use super::rules::{CLOCK_LIMIT, Chess, ChessMove, ChessPosition};
use crate::movetext;

pub fn read(chess: &Chess, text: &str) -> Result<Record<ChessPosition>, String> {
    let (tags, text) = movetext::split_tags(text)?;
    let words = split_words(text)?;
    let mut clauses = words.split(|&word| word == ";");
    let head = clauses.next().unwrap_or_default();
    // The first operation may follow the position with no `;` between them.
    let (board, first) = match movetext::tag(&tags, "FEN")? {
        Some(fen) => match read_setup(&split_words(fen)?)? {
            (board, rest) if rest.is_empty() => (board, [&["moves"], head].concat()),
            (_, rest) => return Err(format!("`{}` is not part of a FEN", rest.join(" "))),
        },
        None if movetext::moves(move_words(head)).next().is_some_and(is_move) => {
            movetext::check_first_number(head)?;
            (Board::startpos(), [&["moves"], head].concat())
        }
        None => read_setup(head)?,
    };
    let operations: Vec<_> = iter::once(&first[..]).chain(clauses).filter_map(<[_]>::split_first).collect();
    // Answers are about the final position, in whichever order the operations come.
    let is_change = |opcode: &str| ["hmvc", "fmvn", "moves"].iter().any(|name| name.eq_ignore_ascii_case(opcode));
    let (changes, remarks): (Vec<_>, Vec<_>) = operations.into_iter().partition(|&(opcode, _)| is_change(opcode));
    let mut record = Record::from(ChessPosition { board });
    for (opcode, operands) in changes.into_iter().chain(remarks) {
        apply(chess, &mut record, opcode, operands).map_err(|cause| format!("operation `{opcode}`: {cause}"))?;
    }
    Ok(record)
}

/// Reads a board and its counters, also as UCI's `position` command gives them, and returns the other words.
fn read_setup<'text>(words: &[&'text str]) -> Result<(Board, Vec<&'text str>), String> {
    let mut words = words.iter().copied().peekable();
    for prefix in ["position", "fen"] {
        words.next_if(|word| word.eq_ignore_ascii_case(prefix));
    }
    let mut board = match words.next_if(|word| Chess::is_start(word)) {
        Some(_) => Board::startpos(),
        None => fen::read_board(&mut words)?,
    };
    for set_counter in [set_halfmove_clock, set_move_number] {
        if let Some(word) = words.next_if(|word| !is_opcode(word)) {
            set_counter(&mut board, word)?;
        }
    }
    Ok((board, words.collect()))
}

/// Inside an operation a comment's mark may be an operand, as in `bm Qh7 #;` or `id Game #3`. There it starts a
/// comment only if no `;` closes the operation, and it is not part of an id without quotes.
pub fn comment_start(line: &str) -> Option<usize> {
    let mut marks = Chess::comment_marks(line).peekable();
    let first = *marks.peek()?;
    let fields = if line[..first].contains('/') { 4 } else { 1 };
    if line[..first].split_whitespace().skip(fields).all(|word| word.parse::<u16>().is_ok()) {
        return Some(first);
    }
    let last_clause = line.rfind(';').map_or(0, |semicolon| semicolon + 1);
    let mut words = line[last_clause..].split_whitespace().skip_while(|word| !word.eq_ignore_ascii_case("id"));
    let has_bare_id = words.nth(1).is_some_and(|name| !name.starts_with('"'));
    marks.find(|&at| {
        let is_in_id = has_bare_id && line[at + 1..].starts_with(char::is_alphanumeric);
        line[..at].trim_end().ends_with(';') || (at >= last_clause && !is_in_id)
    })
}

/// Splits at spaces, and drops `{comments}`. A `;` is a word of its own, and so is a string with its quotes.
fn split_words(text: &str) -> Result<Vec<&str>, String> {
    let is_space = |symbol: char| symbol.is_whitespace() || symbol == '\0';
    let mut words = Vec::new();
    let mut rest = text.trim_start_matches(is_space);
    while !rest.is_empty() {
        if rest.starts_with('{') {
            rest = movetext::after_comment(rest)?.trim_start_matches(is_space);
            continue;
        }
        let length = if let Some(quoted) = rest.strip_prefix('"') {
            quoted.find('"').ok_or_else(|| format!("the quote in `{rest}` is never closed"))? + 2
        } else {
            rest.find(|symbol| is_space(symbol) || matches!(symbol, ';' | '"' | '{')).unwrap_or(rest.len()).max(1)
        };
        words.push(&rest[..length]);
        rest = rest[length..].trim_start_matches(is_space);
    }
    Ok(words)
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(|symbol: char| symbol.is_ascii_alphabetic())
}

/// Any clock past the limit means the same draw.
fn set_halfmove_clock(board: &mut Board, word: &str) -> Result<(), String> {
    board.set_halfmove_clock(read_counter("halfmove clock", word)?.min(CLOCK_LIMIT.into()) as u8);
    Ok(())
}

/// Many programs write 0 for a move number that they do not know.
fn set_move_number(board: &mut Board, word: &str) -> Result<(), String> {
    board.set_fullmove_number(read_counter("move number", word)?.max(1));
    Ok(())
}

fn read_counter(name: &str, word: &str) -> Result<u16, String> {
    word.parse().map_err(|_| format!("{name} `{word}`: write a number from 0 to {}", u16::MAX))
}

fn apply(chess: &Chess, record: &mut Record<ChessPosition>, opcode: &str, operands: &[&str]) -> Result<(), String> {
    let Record { position, id, answers, .. } = record;
    let name = opcode.to_ascii_lowercase();
    let is_text = |word: &&str| word.starts_with('"');
    let is_answer = |word: &&str| ["bm", "am", "id"].iter().any(|opcode| opcode.eq_ignore_ascii_case(word));
    match name.as_str() {
        "hmvc" => set_halfmove_clock(&mut position.board, only(operands)?)?,
        "fmvn" => set_move_number(&mut position.board, only(operands)?)?,
        "moves" => {
            let mut words: Vec<&str> = move_words(operands).collect();
            // In chess, `0-0` is a move.
            words.pop_if(|last| movetext::is_result(last) && !is_move(last));
            *position = chess.read_line(position.clone(), movetext::moves(words)).map_err(|error| error.to_string())?;
        }
        "bm" => {
            let read = |word: &str| chess.read_move(position, word).map(|only| vec![only]);
            answers.best_moves.extend(respell(chess, position, operands, read)?);
        }
        "am" => {
            // Published suites write `am Ne5` where two knights can go there. Avoiding both credits no wrong move.
            let read = |word: &str| chess.fitting_moves(position, word);
            answers.avoid_moves.extend(respell(chess, position, operands, read)?);
        }
        "id" if operands.len() > 1 && operands.first().is_some_and(is_text) => {
            return Err(format!("write `;` between the name and `{}`", operands[1]));
        }
        "id" => *id = Some(operands.join(" ").replace('"', "")).filter(|name| !name.is_empty()),
        // Without a count, `d4` is a move.
        _ if let Some(depth) = perft_depth(&name).filter(|_| !operands.is_empty() || !opcode.starts_with('d')) => {
            let (depth, count) = (depth.parse::<Depth>()?.plies(), only(operands)?);
            let count = count.parse().map_err(|_| format!("`{count}` is not a count"))?;
            match answers.perft.iter().find(|known| known.0 == depth) {
                Some(&(_, other)) if other != count => return Err(format!("the line also gives the count {other}")),
                Some(_) => {}
                None => answers.perft.push((depth, count)),
            }
        }
        // Skipping these would search another position than the user meant. A comment such as `c4 "..."` is no move.
        _ if !operands.iter().any(is_text) && chess.read_move(position, opcode).is_ok() => {
            return Err("this is a move; write `moves` before moves to be played".to_owned());
        }
        _ if !is_opcode(opcode) || !opcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
            return Err("an operation starts with a name, such as bm or id".to_owned());
        }
        _ if let Some([_, next]) = operands.array_windows().find(|[word, next]| is_text(word) && is_answer(next)) => {
            return Err(format!("write `;` before `{next}`"));
        }
        // EPD has dozens of other operations, and lets programs add their own.
        _ => {}
    }
    Ok(())
}

fn only<'text>(operands: &[&'text str]) -> Result<&'text str, String> {
    match operands {
        [operand] => Ok(operand),
        _ => Err(format!("write one number after it, not {}", operands.len())),
    }
}

/// The digits of `d5` or `perft5`.
fn perft_depth(opcode: &str) -> Option<&str> {
    let digits = opcode.strip_prefix('d').or_else(|| opcode.strip_prefix("perft"))?;
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// The moves among `operands`, without commas or marks that stand alone, as in `Qd1 +`.
fn move_words<'text>(operands: &[&'text str]) -> impl Iterator<Item = &'text str> {
    let words = operands.iter().flat_map(|operand| operand.split([',', '"', ' ']));
    words.filter(|word| !matches!(word.trim_matches(MARKS), "" | "e.p."))
}

/// The moves that `read` finds in the operands of a `bm` or `am`, spelled as a search will spell its own.
fn respell(
    chess: &Chess,
    position: &ChessPosition,
    operands: &[&str],
    read: impl Fn(&str) -> Result<Vec<ChessMove>, NotationError>,
) -> Result<Vec<String>, String> {
    let mut spellings = Vec::new();
    for word in move_words(operands) {
        let moves = read(word).map_err(|error| error.to_string())?;
        spellings.extend(moves.into_iter().map(|chosen| chess.write_move(position, chosen)));
    }
    if spellings.is_empty() { Err("no move follows it".to_owned()) } else { Ok(spellings) }
}
