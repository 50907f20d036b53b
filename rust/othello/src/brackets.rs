//! Finds where the records of GGF, SGF and JSON begin and end, in text that comes in pieces.

/// Inside `quotes`, brackets mean nothing, and `escape` takes the meaning from the next character.
#[derive(Clone, Copy, Debug)]
pub struct Syntax {
    pub brackets: [u8; 2],
    pub quotes: [u8; 2],
    pub escape: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Scanner {
    depth: usize,
    deepest: usize,
    is_quoted: bool,
    is_escaped: bool,
}

impl Scanner {
    /// The places, in characters, of the outermost brackets in `piece`. They open and close by turns.
    ///
    /// ```
    /// use flipstakes_othello::brackets::{Scanner, Syntax};
    ///
    /// let (mut scanner, sgf) = (Scanner::default(), Syntax { brackets: *b"()", quotes: *b"[]", escape: Some(b'\\') });
    /// assert_eq!(scanner.scan(sgf, "é(;C[:-)\\]"), [1]);
    /// assert_eq!(scanner.scan(sgf, ")](;B[f5]))"), [10]);
    /// ```
    pub fn scan(&mut self, syntax: Syntax, piece: &str) -> Vec<usize> {
        let Syntax { brackets: [opening, closing], quotes: [quote, unquote], escape } = syntax;
        let mut found = Vec::new();
        let first_bytes = piece.bytes().filter(|byte| byte & 0xc0 != 0x80);
        for (at, byte) in first_bytes.enumerate() {
            if self.is_quoted {
                self.is_quoted = self.is_escaped || byte != unquote;
                self.is_escaped = !self.is_escaped && Some(byte) == escape;
            } else if byte == opening {
                found.extend((self.depth == 0).then_some(at));
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
            } else if self.depth > 0 && byte == closing {
                self.depth -= 1;
                found.extend((self.depth == 0).then_some(at));
            } else {
                self.is_quoted = self.depth > 0 && byte == quote;
            }
        }
        found
    }

    pub fn deepest(&self) -> usize {
        self.deepest
    }
}
