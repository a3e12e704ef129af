//! A block's type name, file and doc comments, which rust-hdl does not keep.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use heck::ToSnakeCase;
use num_bigint::BigInt;

/// Where a block was written. The `LogicBlock` derive of `gomoku_rtl` fills it in.
#[doc(hidden)]
#[derive(Clone, Copy, Default)]
pub struct SourceInfo {
    pub type_name: &'static str,
    pub file: &'static str,
    pub text: &'static str,
    pub doc: &'static [&'static str],
    pub field_docs: &'static [(&'static str, &'static [&'static str])],
}

thread_local! {
    /// rust-hdl's `Probe` has no way to pass it.
    static PENDING: Cell<Option<SourceInfo>> = const { Cell::new(None) };
    /// By the address of a block's text, since a block may have hundreds of instances.
    static SPELLINGS: RefCell<HashMap<*const str, HashMap<BigInt, String>>> = RefCell::default();
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Lines of Verilog comment, with rustdoc's links as plain names.
fn comment<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let plain = |line: &str| {
        let mut pieces = line.split("`](");
        let first = pieces.next().unwrap_or_default().to_owned();
        let rest = pieces.map(|piece| piece.split_once(')').map_or(piece, |(_, rest)| rest));
        let text = rest.fold(first, |text, piece| text + "`" + piece);
        format!("//{}", text.replace("[`", "`").replace("`]", "`"))
    };
    lines.into_iter().map(plain).collect()
}

impl SourceInfo {
    /// Attaches it to the next scope that a probe visits.
    pub fn set_pending(self) {
        PENDING.set(Some(self));
    }

    /// Blank for a block that rust-hdl's own derive made.
    pub(crate) fn take() -> Self {
        PENDING.take().unwrap_or_default()
    }

    /// The modules that lead to the type, and then its name.
    pub(crate) fn path(&self) -> Vec<&'static str> {
        self.type_name.split('<').next().unwrap_or_default().split("::").collect()
    }

    /// The type as one would write it, such as `Delay<Bits<4>, 2>`.
    pub(crate) fn short_type(&self) -> String {
        let pieces = self.type_name.split_inclusive(['<', ',', ' ']);
        pieces.filter_map(|piece| piece.rsplit("::").next()).collect()
    }

    /// Its doc comment, after its file's if the file is named for it, and where to find it.
    pub(crate) fn comment(&self) -> Vec<String> {
        if self.file.is_empty() {
            return Vec::new();
        }
        let names_its_file =
            matches!(self.path()[..], [.., file, it] if file == it.to_snake_case());
        let file_doc = self.text.lines().map_while(|line| line.strip_prefix("//!"));
        let location = format!(" {}, from {}", self.short_type(), self.file);
        let mut paragraphs = vec![
            vec![location.as_str()],
            file_doc.filter(|_| names_its_file).collect(),
            self.doc.into(),
        ];
        paragraphs.retain(|lines| !lines.is_empty());
        comment(paragraphs.join(&""))
    }

    /// The doc comment of a field. An array's or an interface's goes with its first signal.
    pub(crate) fn field_comment(&self, field: &str) -> Vec<String> {
        let found = self.field_docs.iter().filter(|(name, _)| *name == field);
        comment(found.flat_map(|(_, lines)| lines.iter().copied()))
    }

    /// The numbers that the file writes only in hexadecimal or binary, as `hff` or `b101`.
    pub(crate) fn literal_spellings(&self) -> HashMap<BigInt, String> {
        SPELLINGS.with_borrow_mut(|it| it.entry(self.text).or_insert_with(|| self.scan()).clone())
    }

    fn scan(&self) -> HashMap<BigInt, String> {
        let code = self.text.lines().filter_map(|line| line.split("//").next());
        let words: Vec<_> = code.flat_map(|line| line.split(|c| !is_in_word(c))).collect();
        let spelling = |word: &&str| {
            let forms = [("0x", 'h', 16), ("0b", 'b', 2)];
            forms.into_iter().find_map(|(prefix, letter, radix)| {
                let digits = word.strip_prefix(prefix)?;
                let value = BigInt::parse_bytes(digits.as_bytes(), radix)?;
                (!words.contains(&value.to_string().as_str()))
                    .then(|| (value, format!("{letter}{digits}")))
            })
        };
        words.iter().filter_map(spelling).collect()
    }
}
