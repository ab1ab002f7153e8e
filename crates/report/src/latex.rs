//! Any text as LaTeX source. The result is ASCII, needs no package, and builds in any font encoding.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::text::{JOINTS, SUPERSCRIPTS, printable, spelled};

/// A word longer than this may be broken, or it could run off the page.
const LONGEST_WORD: usize = 24;

/// Each combining accent with its command.
const ACCENTS: [(char, char); 12] = [
    ('\u{300}', '`'),
    ('\u{301}', '\''),
    ('\u{302}', '^'),
    ('\u{303}', '~'),
    ('\u{304}', '='),
    ('\u{306}', 'u'),
    ('\u{307}', '.'),
    ('\u{308}', '"'),
    ('\u{30a}', 'r'),
    ('\u{30b}', 'H'),
    ('\u{30c}', 'v'),
    ('\u{327}', 'c'),
];
/// Characters, and the names of their commands in text and in mathematics.
const TEXT_SYMBOLS: (&str, &str) = (
    "\\~^<>|–—‘’“”…ßæÆœŒøØłŁ",
    "textbackslash textasciitilde textasciicircum textless textgreater textbar textendash textemdash textquoteleft \
     textquoteright textquotedblleft textquotedblright dots ss ae AE oe OE o O l L",
);
const MATH_SYMBOLS: (&str, &str) = (
    "×÷±·≤≥≠≈∞←→†µαβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
    "times div pm cdot leq geq neq approx infty leftarrow rightarrow dagger mu alpha beta gamma delta varepsilon zeta \
     eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi \
     Sigma Phi Psi Omega",
);

/// Whether pdfLaTeX can set the character.
pub fn has_glyph(character: char) -> bool {
    raised(character).is_some() || source(character).is_some()
}

/// The source of one line of text. A character that pdfLaTeX lacks is spelled as its code point.
pub fn escape(text: &str) -> String {
    let text = spelled(&printable(text), has_glyph).chars().collect_vec();
    let run = |run: &[char]| match run.iter().copied().map(raised).collect::<Option<String>>() {
        Some(exponent) => format!("$^{{{exponent}}}$"),
        None => run.iter().copied().filter_map(source).collect(),
    };
    let escaped: String =
        text.chunk_by(|&one, &next| raised(one).is_some() == raised(next).is_some()).map(run).collect();
    // These pairs would become other characters. Twice, since the pairs within a longer run overlap.
    let ligatures = ["--", "--", "''", "''", ",,", ",,"];
    ligatures.iter().fold(escaped, |text, pair| text.replace(pair, &format!("{0}{{}}{0}", &pair[..1])))
}

/// The source of text that TeX is to break into lines, which it may do within a long word.
pub fn paragraph(text: &str) -> String {
    let word = |word: &str| {
        if word.chars().count() <= LONGEST_WORD {
            return escape(word);
        }
        let parts = word.split_inclusive(JOINTS).map(|part| part.chars().collect_vec()).collect_vec();
        let pieces = parts.iter().flat_map(|part| part.chunks(LONGEST_WORD));
        pieces.map(|piece| escape(&String::from_iter(piece))).join("\\allowbreak{}")
    };
    spelled(text, has_glyph).split_whitespace().map(word).join(" ")
}

fn raised(character: char) -> Option<char> {
    let digit = SUPERSCRIPTS.iter().position(|&known| known == character);
    digit.and_then(|digit| char::from_digit(digit as u32, 10)).or((character == '⁻').then_some('-'))
}

fn source(character: char) -> Option<String> {
    let name = |(characters, names): (&str, &'static str)| {
        characters.chars().zip(names.split(' ')).find(|known| known.0 == character).map(|known| known.1)
    };
    Some(match character {
        _ if character.is_ascii_alphanumeric() => character.into(),
        '_' | '%' | '&' | '#' | '$' | '{' | '}' => format!("\\{character}"),
        // At the start of a line, these would be taken for an argument of the `\\` before it.
        '[' | ']' | '*' | '`' => format!("{{{character}}}"),
        // The default encoding has a straight quotation mark only in its typewriter font.
        '"' => "\\texttt{\\char34}".to_owned(),
        '−' => "$-$".to_owned(),
        _ if let Some(name) = name(TEXT_SYMBOLS) => format!("\\{name}{{}}"),
        _ if let Some(name) = name(MATH_SYMBOLS) => format!("$\\{name}$"),
        ' '..='~' => character.into(),
        _ => {
            let (letter, accent) =
                character.nfd().collect_tuple().filter(|(letter, _)| letter.is_ascii_alphabetic())?;
            format!("\\{}{{{letter}}}", ACCENTS.iter().find(|known| known.0 == accent)?.1)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for (text, expected) in [
            ("a_b 5% & #1 $x {y}", r"a\_b 5\% \& \#1 \$x \{y\}"),
            (r"\input ~ ^^M", r"\textbackslash{}input \textasciitilde{} \textasciicircum{}\textasciicircum{}M"),
            ("[1]*\n\n---", "{[}1{]}{*} -{}-{}-"),
            ("é e\u{301} ÷ 10⁻¹² αΩ Ł", r"\'{e} \'{e} $\div$ 10$^{-12}$ $\alpha$$\Omega$ \L{}"),
            ("碁ą", "{[}U+7881{]}{[}U+0105{]}"),
        ] {
            assert_eq!(escape(text), expected);
        }
    }

    #[test]
    fn every_character_becomes_printable_ascii() {
        let escaped = escape(&('\0'..'\u{3100}').collect::<String>());
        assert!(escaped.chars().all(|character| matches!(character, ' '..='~')));
    }

    #[test]
    fn each_symbol_has_a_name() {
        for (characters, names) in [TEXT_SYMBOLS, MATH_SYMBOLS] {
            assert_eq!(characters.chars().count(), names.split(' ').count());
        }
    }

    #[test]
    fn only_a_long_word_may_be_broken() {
        let expected = r"a:b pvs:\allowbreak{}killers=false,\allowbreak{}history=false";
        assert_eq!(paragraph("a:b pvs:killers=false,history=false"), expected);
    }
}
