//! The vocabulary in which pages describe their registers.

use crate::PAGE_BYTES;

/// A run of bits in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// The name in the manual.
    pub name: &'static str,
    /// The lowest bit.
    pub shift: u32,
    /// The number of bits, 1 to 32.
    pub width: u32,
    /// What the value means.
    pub doc: &'static str,
}

impl Field {
    /// The largest value that fits.
    pub const fn max(self) -> u32 {
        u32::MAX >> (32 - self.width)
    }

    /// This field of `word`.
    pub const fn get(self, word: u32) -> u32 {
        (word >> self.shift) & self.max()
    }

    /// A word with the low bits of `value` in this field and zeros elsewhere.
    pub const fn put(self, value: u32) -> u32 {
        (value & self.max()) << self.shift
    }
}

/// What the host may do with a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Writes are ignored.
    Read,
    /// Reads return 0.
    Write,
    /// Both.
    ReadWrite,
}

/// One word, or a window of like words onto a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// The name in the manual.
    pub name: &'static str,
    /// The byte offset from the start of the bridge.
    pub address: u32,
    /// The number of words.
    pub words: u32,
    /// What the host may do.
    pub access: Access,
    /// What it is for.
    pub doc: &'static str,
    /// The parts of each word; none if the word is one value.
    pub fields: &'static [Field],
}

impl Register {
    /// The address of word `index` of a window.
    pub const fn at(self, index: u32) -> u32 {
        self.address + 4 * index
    }

    /// The word address inside the page, which is what the page's decoder sees.
    pub const fn word(self) -> u32 {
        self.address % PAGE_BYTES / 4
    }
}

/// The registers of one block.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// The heading in the manual.
    pub name: &'static str,
    /// The byte offset from the start of the bridge.
    pub base: u32,
    /// How the page is used.
    pub doc: &'static str,
    /// Its registers, in address order.
    pub registers: &'static [Register],
}

/// Declares a page as `PAGE`, each register as a constant and each field as a constant.
///
/// A register reads `NAME @ byte offset [words] Access "doc" { FIELD @ shift [width] "doc", .. }`.
#[macro_export]
macro_rules! page {
    ($title:literal @ $base:expr, $about:literal; $(
        $name:ident @ $offset:literal [$words:expr] $access:ident $doc:literal {
            $($field:ident @ $shift:literal [$width:literal] $field_doc:literal),* $(,)?
        }
    )*) => {
        #[doc = $about]
        pub const PAGE: $crate::Page =
            $crate::Page { name: $title, base: $base, doc: $about, registers: &[$($name),*] };
        $(
            #[doc = $doc]
            pub const $name: $crate::Register = $crate::Register {
                name: stringify!($name),
                address: $base + $offset,
                words: $words,
                access: $crate::Access::$access,
                doc: $doc,
                fields: &[$($field),*],
            };
            $(
                #[doc = $field_doc]
                pub const $field: $crate::Field = $crate::Field {
                    name: stringify!($field),
                    shift: $shift,
                    width: $width,
                    doc: $field_doc,
                };
            )*
        )*
    };
}
