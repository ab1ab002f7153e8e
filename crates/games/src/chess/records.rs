//! A line of a suite: FEN or EPD, in the dialects that published suites use.

use std::iter;

use cozy_chess::Board;
use plylab_core::{Depth, Notation, NotationError, Record};

use super::fen;
use super::notation::MARKS;
use super::rules::{CLOCK_LIMIT, Chess, ChessMove, ChessPosition};

pub fn read(chess: &Chess, text: &str) -> Result<Record<ChessPosition>, String> {
    let words = split_words(text)?;
    let mut clauses = words.split(|&word| word == ";");
    let mut head = clauses.next().unwrap_or_default().iter().copied().peekable();
    let mut board = match head.next_if(|word| word.eq_ignore_ascii_case("startpos")) {
        Some(_) => Board::startpos(),
        None => fen::read_board(&mut head)?,
    };
    for set_counter in [set_halfmove_clock, set_move_number] {
        if let Some(word) = head.next_if(|word| !is_opcode(word)) {
            set_counter(&mut board, word)?;
        }
    }

    // The first operation may follow the position with no `;` between them.
    let first: Vec<&str> = head.collect();
    let operations: Vec<_> = iter::once(&first[..]).chain(clauses).filter_map(<[_]>::split_first).collect();
    // Answers are about the final position, in whichever order the operations come.
    let (changes, remarks): (Vec<_>, Vec<_>) =
        operations.into_iter().partition(|&(&opcode, _)| matches!(opcode, "hmvc" | "fmvn" | "moves"));
    let mut record = Record::from(ChessPosition { board });
    for (opcode, operands) in changes.into_iter().chain(remarks) {
        apply(chess, &mut record, opcode, operands).map_err(|cause| format!("operation `{opcode}`: {cause}"))?;
    }
    Ok(record)
}

/// Splits at spaces. A `;` is a word of its own, and so is a string with its quotes.
fn split_words(text: &str) -> Result<Vec<&str>, String> {
    let is_space = |symbol: char| symbol.is_whitespace() || symbol == '\0';
    let mut words = Vec::new();
    let mut rest = text.trim_start_matches(is_space);
    while !rest.is_empty() {
        let length = if let Some(quoted) = rest.strip_prefix('"') {
            quoted.find('"').ok_or_else(|| format!("the quote in `{rest}` is never closed"))? + 2
        } else {
            rest.find(|symbol| is_space(symbol) || matches!(symbol, ';' | '"')).unwrap_or(rest.len()).max(1)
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
    match opcode {
        "hmvc" => set_halfmove_clock(&mut position.board, only(operands)?)?,
        "fmvn" => set_move_number(&mut position.board, only(operands)?)?,
        "moves" => {
            *position = chess.read_line(position.clone(), move_words(operands)).map_err(|error| error.to_string())?;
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
        "id" => *id = Some(operands.join(" ").replace('"', "")).filter(|name| !name.is_empty()),
        _ if let Some(depth) = perft_depth(opcode) => {
            let count = only(operands)?;
            let count = count.parse().map_err(|_| format!("`{count}` is not a count"))?;
            answers.perft.push((depth.parse::<Depth>()?.plies(), count));
        }
        _ if !is_opcode(opcode) => return Err("an operation starts with a name, such as bm or id".to_owned()),
        // Skipping these would search another position than the user meant. A comment such as `c4 "..."` is no move.
        _ if chess.read_move(position, opcode).is_ok() && !operands.iter().any(|word| word.starts_with('"')) => {
            return Err("this is a move; write `moves` before moves to be played".to_owned());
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

/// The digits of `D5` or `perft5`.
fn perft_depth(opcode: &str) -> Option<&str> {
    let digits = opcode.strip_prefix('D').or_else(|| opcode.strip_prefix("perft"))?;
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
