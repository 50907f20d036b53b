//! Reads users' data into typed values, and says what is wrong in the user's words, not serde's.

use serde::{Deserialize, Deserializer, Serialize};

use crate::fields::FieldError;

/// Numbers, text, lists and tables, as a file or a caller gave them.
pub type Data = toml::Value;

const MAX_QUOTED: usize = 40;
/// Word processors put these in place of quotes.
const CURLY: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

pub fn read_data<'de, T: Deserialize<'de>>(data: Data) -> Result<T, FieldError> {
    read(data, |error| reword(error.message()))
}

/// The fields of a struct, as a file would give them.
pub(crate) fn to_data(value: &impl Serialize) -> toml::Table {
    // Only the writer of text turns the horses that are keys into text.
    let text = toml::to_string(value).expect("it is a struct of plain values");
    text.parse().expect("it was just written")
}

/// What pasting adds to TOML: odd spaces between its words, and the fence of a code block.
///
/// ```
/// let pasted = "```toml\nname\u{a0}=\u{a0}\"a\u{a0}b\"\n```\n";
/// assert_eq!(flipstakes_longshot::unpasted(pasted), "\nname = \"a\u{a0}b\"\n\n");
/// ```
pub fn unpasted(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence)) {
            clean.push('\n'); // so that errors still name the right line
            continue;
        }
        let (mut quote, mut is_escaped) = (None, false);
        for letter in line.chars() {
            match (quote, letter) {
                (None, '"' | '\'') => quote = Some(letter),
                (None, '#') => quote = Some('\n'),
                (Some(open), _) if open == letter && !is_escaped => quote = None,
                _ => {}
            }
            is_escaped = quote == Some('"') && letter == '\\' && !is_escaped;
            let is_odd = !letter.is_ascii() && letter.is_whitespace();
            let is_unseen = matches!(letter, '\u{200b}' | '\u{2060}' | '\u{feff}');
            clean.push(if quote.is_none() && (is_odd || is_unseen) { ' ' } else { letter });
        }
    }
    clean
}

/// An error also names its line.
pub(crate) fn read_toml<'de, T: Deserialize<'de>>(text: &'de str) -> Result<T, FieldError> {
    let explain = |error: toml::de::Error| match error.span().filter(|span| span.end > 0) {
        Some(span) => {
            let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
            let is_curly = text.get(span.start..).is_some_and(|rest| rest.starts_with(CURLY));
            match is_curly {
                true => format!("quotes must be straight, not curly (line {line})"),
                false => format!("{} (line {line})", reword(error.message())),
            }
        }
        None => reword(error.message()),
    };
    let not_toml = |error| FieldError::new("", format!("it is not TOML: {}", explain(error)));
    read(toml::Deserializer::parse(text).map_err(not_toml)?, explain)
}

fn read<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    explain: impl FnOnce(D::Error) -> String,
) -> Result<T, FieldError> {
    serde_path_to_error::deserialize(deserializer).map_err(|error| {
        let path = error.path().to_string();
        let field: Vec<_> = path.trim_end_matches(['.', '?']).split('.').map(shorten).collect();
        FieldError::new(field.join("."), explain(error.into_inner()))
    })
}

/// Serde offers its errors only as text. The tests hold each form that is matched here.
fn reword(message: &str) -> String {
    let (head, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let names = || expected.trim_start_matches("one of ").replace('`', "").replace(" or ", ", ");
    if let Some(name) = head.strip_prefix("missing field ") {
        format!("{} is missing", name.trim_matches('`'))
    } else if head.starts_with("unknown field ") {
        format!("there is no such field; the fields are {}", names())
    } else if let Some(name) = head.strip_prefix("unknown variant ") {
        format!("must be one of {}; not {:?}", names(), shorten(name.trim_matches('`')))
    } else if head.starts_with("invalid length ") {
        format!("must be {}, not a list", wanted(expected))
    } else if let Some(("invalid type" | "invalid value", value)) = head.split_once(": ") {
        match value.starts_with("integer") && expected == "i32" {
            true => "the number is too large".to_owned(),
            false => format!("must be {}, not {}", wanted(expected), found(value)),
        }
    } else if head.starts_with("wanted ") {
        "must be a name in quotes".to_owned()
    } else {
        message.to_owned()
    }
}

fn wanted(expected: &str) -> &str {
    match expected {
        "i32" => "a whole number",
        "a string" | "string only" => "text in quotes",
        "a sequence" => "a list",
        _ if expected == "a map" || expected.starts_with("struct ") => "a table of keys and values",
        _ => expected,
    }
}

fn found(value: &str) -> String {
    match value {
        "sequence" => "a list".to_owned(),
        "map" => "a table".to_owned(),
        _ => shorten(
            value.strip_prefix("string ").or_else(|| value.split('`').nth(1)).unwrap_or(value),
        ),
    }
}

/// For quoting input in a message.
pub(crate) fn shorten(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
