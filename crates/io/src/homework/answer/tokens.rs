//! Splits a line into numbers, words and punctuation.

use std::borrow::Cow;

use crate::read::bars::rows::whole_number;

/// A rank, a rotation or a colour. Four bytes, since an answer may hold tens of millions.
pub(super) type Value = u32;

/// Stands for what can be no value: a negative, fractional or huge number, or an unknown colour.
pub(super) const INVALID: Value = Value::MAX;

/// A number before one of these measures the run, and is no part of the answer.
const UNITS: &str = "ns us µs μs ms s sec secs second seconds millis millisecond milliseconds \
                     microseconds nanoseconds min minutes tries attempts backtracks nodes";

/// The shape of the date that starts a line of a log.
const DATE: &str = "0000-00-00";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(Value),
    Word(&'a str),
    /// A chess square, by its zero-based column and its one-based rank.
    Square(Value, Value),
    Open,
    Close,
    /// A colon or an equals sign.
    Link,
    /// Any other mark that does not merely separate the numbers of a list.
    Mark,
}

/// Whether `word` is among the space-separated `words`, in any letter case.
pub(super) fn is_one_of(word: &str, words: &str) -> bool {
    words
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|its| its.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether this stands between the cells of a list, and means nothing more.
pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '"' | '\'' | '`' | '\x1a')
        || character.is_whitespace()
        || !character.is_ascii() && "│┃║“”„‘’«»，；、\u{200b}\u{fe0f}\u{feff}".contains(character)
}

pub(super) fn tokens(line: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut position = 0;
    std::iter::from_fn(move || {
        loop {
            let (before, rest) = line.split_at(position);
            let (token, length) = token(before, rest.chars().next()?, rest);
            position += length;
            if token.is_some() {
                return token;
            }
        }
    })
}

/// The token at the start of `rest`, if that is no separator, and its length in bytes.
fn token<'a>(before: &str, first: char, rest: &'a str) -> (Option<Token<'a>>, usize) {
    let width = first.len_utf8();
    let is_attached = || before.ends_with(char::is_alphanumeric);
    let token = match first {
        '0'..='9' if starts_with_date(rest) => return (Some(Token::Mark), DATE.len()),
        '0'..='9' => {
            let (value, length) = number(rest);
            let token = unit(&rest[length..]).map_or(Token::Number(value), Token::Word);
            return (Some(token), length);
        }
        '-' | '−' | '–' if digits(&rest[width..]) > 0 && !is_attached() => {
            return (Some(Token::Number(INVALID)), width + number(&rest[width..]).1);
        }
        '-' | '−' | '–' | '>' | '→' => None,
        '[' | '(' | '{' => Some(Token::Open),
        ']' | ')' | '}' => Some(Token::Close),
        ':' | '=' => Some(Token::Link),
        _ if is_separator(first) => None,
        _ if first.is_alphabetic() => {
            let word = word(rest);
            let square = square(word, &rest[word.len()..]).filter(|_| !is_attached());
            let (token, length) = square.unwrap_or((Token::Word(word), word.len()));
            return (Some(token), length);
        }
        _ => Some(Token::Mark),
    };
    (token, width)
}

fn starts_with_date(text: &str) -> bool {
    let shape = text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    shape.take(DATE.len()).eq(DATE.bytes())
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

/// The number that starts `text`, and its length.
fn number(text: &str) -> (Value, usize) {
    let whole = digits(text);
    let (spelling, length) = match text[whole..].strip_prefix('.').map_or(0, digits) {
        0 => (Some(&text[..whole]), whole),
        decimals => (whole_number(&text[..whole + 1 + decimals]), whole + 1 + decimals),
    };
    (spelling.and_then(|digits| digits.parse().ok()).unwrap_or(INVALID), length)
}

fn unit(after_number: &str) -> Option<&str> {
    let text = after_number.trim_start_matches(' ');
    let word = word(text);
    // In `1 3 0 2 tries: 26` the word belongs to the number after it.
    let is_unit = !word.is_empty()
        && is_one_of(word, UNITS)
        && !text[word.len()..].trim_start().starts_with([':', '=']);
    is_unit.then_some(word)
}

/// `c4` or `Qc4`, and its length. In `Q1 = 4` the letter stands for a queen.
fn square(letters: &str, after: &str) -> Option<(Token<'static>, usize)> {
    let (&[file] | &[b'Q', file]) = letters.as_bytes() else { return None };
    let (rank, length) = number(after);
    let names_a_queen = file.eq_ignore_ascii_case(&b'q')
        && after[length..].trim_start().starts_with([':', '=', '-', '→']);
    let column = Value::from(file.to_ascii_lowercase() - b'a');
    (digits(after) > 0 && !names_a_queen)
        .then_some((Token::Square(column, rank), letters.len() + length))
}

/// `line` without the escape sequences that colour it or move the cursor.
pub(super) fn without_escapes(line: &str) -> Cow<'_, str> {
    let Some((before, after)) = line.split_once('\x1b') else { return line.into() };
    let mut plain = before.to_owned();
    for sequence in after.split('\x1b') {
        let text = match sequence.split_at_checked(1) {
            Some(("[", rest)) => rest.split_once(|c| matches!(c, '@'..='~')),
            Some(("]", rest)) => rest.split_once('\x07'),
            _ => sequence.split_once(|c| matches!(c, '0'..='~')),
        };
        plain += text.map_or("", |(_, text)| text);
    }
    plain.into()
}
