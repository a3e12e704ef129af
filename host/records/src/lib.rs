//! Game files as other programs save them, and lists of openings.
//!
//! A [`Collection`] is a file of one game or many. Each game opens as a [`Tree`], which has its
//! variations and comments and is written as SGF, and as the [`Record`] of its main line.
//!
//! ```
//! use gomoku_records::{Collection, Format, RuleChoice};
//! let file = Collection::of_text("(;SZ[15];B[hh](;W[ig]C[usual])(;W[hg]))").unwrap();
//! let opened = file.open(0, RuleChoice::default()).unwrap();
//! assert_eq!(opened.record.to_text(Format::Position), "h8i9\n");
//! let last = opened.tree.main_line().last().unwrap();
//! assert_eq!(opened.tree.comment(last), "usual");
//! ```

mod c5;
mod collection;
mod decode;
mod error;
mod format;
mod limits;
mod line;
mod links;
mod move_list;
pub mod openings;
mod parsed;
mod piskvork;
mod playok;
mod record;
mod renlib;
mod rule_names;
mod sgf;
mod sgf_syntax;
mod text;
mod text_board;
mod tree;
mod unread;
mod xml;
mod yixin;

pub use collection::Collection;
pub use decode::{Encoding, read_text};
pub use error::Error;
pub use format::{Format, has_game_extension};
pub use limits::{MAX_ARCHIVE_MIB, MAX_FILE_MIB, MAX_GAMES, MAX_NODES};
pub use move_list::is_typed;
pub use parsed::{Opened, RuleChoice, has_two_winners, rule_that_differs};
pub use record::{Record, Ruling};
pub use tree::{NodeId, Tree};
