//! The four fields that FEN and EPD share.
//!
//! cozy-chess has a parser, but it does not say what is wrong with a text, and it accepts positions that would
//! break a search: touching kings, and more moves than a list holds.

use cozy_chess::{Board, BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square, get_king_moves};

/// How many of each piece a side starts with.
const STARTING_SET: [usize; Piece::NUM] = [8, 2, 2, 2, 1, 1];

/// Reads placement, side to move, castling rights and en-passant square, leaving the rest of `fields`.
pub fn read_board<'text>(fields: &mut impl Iterator<Item = &'text str>) -> Result<Board, String> {
    let mut field = |name| fields.next().ok_or_else(|| format!("the {name} field is missing"));
    let mut setup = BoardBuilder::empty();
    place_pieces(&mut setup, field("piece placement")?)?;
    for color in Color::ALL {
        check_material(&setup, color)?;
    }
    let side = field("side-to-move")?;
    setup.side_to_move =
        side.to_ascii_lowercase().parse().map_err(|_| format!("side to move `{side}`: write w or b"))?;
    grant_castling(&mut setup, field("castling")?)?;
    let en_passant = field("en-passant")?;
    setup.en_passant = read_en_passant(&setup, en_passant)?;

    let mover = setup.side_to_move;
    // The checks above leave cozy-chess one reason for each of its refusals.
    let board = setup.build().map_err(|error| match error {
        BoardBuilderError::InvalidEnPassant => {
            format!("en-passant field `{en_passant}`: {mover:?} is in a check that the double step cannot have given")
        }
        _ => format!("{:?} is in check, but it is {mover:?}'s move", !mover),
    })?;
    let (white, black) = (board.king(Color::White), board.king(Color::Black));
    if get_king_moves(white).has(black) {
        return Err(format!("the kings on {white} and {black} stand next to each other"));
    }
    Ok(board)
}

fn place_pieces(setup: &mut BoardBuilder, field: &str) -> Result<(), String> {
    let rows: Vec<&str> = field.split('/').collect();
    if rows.len() != Rank::NUM {
        return Err(format!("piece placement `{field}` needs 8 ranks separated by `/`, not {}", rows.len()));
    }
    for (rank, row) in Rank::ALL.into_iter().rev().zip(rows) {
        let contents = read_rank(row).map_err(|cause| format!("piece placement, rank {rank} `{row}`: {cause}"))?;
        for (file, content) in File::ALL.into_iter().zip(contents) {
            let square = Square::new(file, rank);
            if matches!((content, rank), (Some((Piece::Pawn, _)), Rank::First | Rank::Eighth)) {
                return Err(format!("a pawn cannot stand on {square}"));
            }
            *setup.square_mut(square) = content;
        }
    }
    Ok(())
}

fn read_rank(row: &str) -> Result<[Option<(Piece, Color)>; File::NUM], String> {
    let (mut contents, mut squares) = ([None; File::NUM], 0);
    for symbol in row.chars() {
        if let Some(gap @ 1..) = symbol.to_digit(10) {
            squares += gap as usize;
        } else {
            let piece = symbol.to_ascii_lowercase().try_into().map_err(|_| format!("`{symbol}` is not a piece"))?;
            if let Some(content) = contents.get_mut(squares) {
                *content = Some((piece, owner(symbol)));
            }
            squares += 1;
        }
    }
    if squares == File::NUM { Ok(contents) } else { Err(format!("{squares} squares, not 8")) }
}

fn owner(symbol: char) -> Color {
    if symbol.is_ascii_uppercase() { Color::White } else { Color::Black }
}

/// Material that play can reach stays so, and the most moves known for it are 218, well within a move list.
fn check_material(setup: &BoardBuilder, color: Color) -> Result<(), String> {
    let count = |piece| setup.board.iter().filter(|&&content| content == Some((piece, color))).count();
    match count(Piece::King) {
        0 => return Err(format!("{color:?} has no king")),
        1 => {}
        kings => return Err(format!("{color:?} has {kings} kings")),
    }
    let surplus = |piece| count(piece).saturating_sub(STARTING_SET[piece as usize]);
    let promoted: usize = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen].map(surplus).iter().sum();
    let pawns = count(Piece::Pawn);
    if pawns + promoted > STARTING_SET[Piece::Pawn as usize] {
        return Err(format!(
            "{color:?} has {pawns} pawns and {promoted} promoted pieces, but starts with only 8 pawns"
        ));
    }
    Ok(())
}

fn grant_castling(setup: &mut BoardBuilder, field: &str) -> Result<(), String> {
    if field == "-" {
        return Ok(());
    }
    for symbol in field.chars() {
        let rook_file = match symbol {
            'K' | 'k' => File::H,
            'Q' | 'q' => File::A,
            _ => return Err(format!("castling field `{field}`: write letters from KQkq, or -")),
        };
        let color = owner(symbol);
        for (piece, name, file) in [(Piece::King, "king", File::E), (Piece::Rook, "rook", rook_file)] {
            let home = Square::new(file, Rank::First.relative_to(color));
            if setup.square(home) != Some((piece, color)) {
                return Err(format!("castling right {symbol}, but no {name} on {home}"));
            }
        }
        let rights = setup.castle_rights_mut(color);
        let right = if rook_file == File::H { &mut rights.short } else { &mut rights.long };
        if right.replace(rook_file).is_some() {
            return Err(format!("castling field `{field}`: {symbol} stands twice"));
        }
    }
    Ok(())
}

fn read_en_passant(setup: &BoardBuilder, field: &str) -> Result<Option<Square>, String> {
    if field == "-" {
        return Ok(None);
    }
    let stepper = !setup.side_to_move;
    let rank = Rank::Third.relative_to(stepper);
    let passed = field.to_ascii_lowercase().parse::<Square>().ok().filter(|square| square.rank() == rank);
    let passed = passed.ok_or_else(|| format!("en-passant field `{field}`: write a square on rank {rank}, or -"))?;
    let [from, to] = [Rank::Second, Rank::Fourth].map(|rank| Square::new(passed.file(), rank.relative_to(stepper)));
    if [from, passed, to].map(|square| setup.square(square)) != [None, None, Some((Piece::Pawn, stepper))] {
        return Err(format!("en-passant field `{field}`: no pawn can just have moved from {from} to {to}"));
    }
    Ok(Some(passed))
}
