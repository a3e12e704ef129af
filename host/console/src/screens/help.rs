//! How to play, a page at a time.

use gomoku_engine::Rule;

use super::{Action, Screen, Transition, illustration};
use crate::{
    Button,
    context::Context,
    view::{BoardView, Mark, Tone, View, Widget},
};

struct Page {
    heading: &'static str,
    paragraphs: &'static [&'static str],
    rule: Rule,
    moves: &'static str,
    numbers: bool,
}

const PAGES: [Page; 6] = [
    Page {
        heading: "Five in a row",
        paragraphs: &[
            "Black and white take turns to put a stone on a crossing. Black starts.",
            "The first to make five in a row wins: across, down or on a slant.",
        ],
        rule: Rule::Freestyle,
        moves: "e5e6d4f5f6d6c3g4g7",
        numbers: false,
    },
    Page {
        heading: "Threats",
        paragraphs: &[
            "Block a four at once.",
            "Block a three with both ends open too, as white must here: an open four cannot be stopped.",
            "To win, make two threats with one stone.",
        ],
        rule: Rule::Freestyle,
        moves: "e5e6d5f4f5",
        numbers: false,
    },
    Page {
        heading: "Renju",
        paragraphs: &[
            "Black has the first move, so renju holds black back.",
            "Black may not make two open threes, two fours, or six in a row. A cross marks each such point.",
        ],
        rule: Rule::Renju,
        moves: "d5c3f5g7e4c7e6g3",
        numbers: false,
    },
    Page {
        heading: "Swap2",
        paragraphs: &[
            "One player lays black, white and black.",
            "The other takes a colour, or adds two stones and hands the choice back.",
            "So it pays to lay a fair start.",
        ],
        rule: Rule::Standard,
        moves: "c7e5g6",
        numbers: true,
    },
    Page {
        heading: "Renju openings",
        paragraphs: &[
            "Soosõrv-8 and Taraguchi-10 start in the centre, and let the other player swap colours on the way.",
            "Black may have to offer several fifth moves, of which white picks one.",
        ],
        rule: Rule::Renju,
        moves: "e5e6f6",
        numbers: true,
    },
    Page {
        heading: "Keys",
        paragraphs: &[
            "The arrows move the cursor.",
            "Enter or Space places a stone.",
            "Backspace takes a move back.",
            "R plays it again.",
            "H asks for a hint.",
            "Esc pauses.",
            "Or point and click with the mouse.",
        ],
        rule: Rule::Freestyle,
        moves: "e5",
        numbers: false,
    },
];

/// A web page has this one too.
const TOUCH: Page = Page {
    heading: "Touch",
    paragraphs: &[
        "Tap a point to try a stone there. Tap it again, or press Place, to play it.",
        "On a large board, one tap plays.",
        "Pinch to zoom. Back goes up one screen, and a game that you leave is kept.",
    ],
    rule: Rule::Freestyle,
    moves: "e5f6",
    numbers: false,
};

fn pages(context: &Context) -> Vec<&'static Page> {
    PAGES.iter().chain(context.is_page.then_some(&TOUCH)).collect()
}

#[derive(Default)]
pub(super) struct Help {
    page: usize,
}

impl Screen for Help {
    fn name(&self) -> &'static str {
        "help"
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let count = pages(context).len();
        let step = match action {
            Action::Press(_, Button::B | Button::Start) => return Transition::Back,
            Action::Press(_, Button::A | Button::Right | Button::Down) => 1,
            Action::Press(_, Button::Left | Button::Up) => count - 1,
            _ => 0,
        };
        self.page = (self.page + step) % count;
        Transition::Stay
    }

    fn view(&self, context: &Context) -> View {
        let pages = pages(context);
        let page = pages[self.page];
        let mut board = BoardView::of(&illustration(page.rule, page.moves), page.numbers);
        board
            .marks
            .extend(board.game.forbidden().into_iter().map(|point| (point, Mark::Forbidden)));
        let mut panel = vec![Widget::heading(page.heading)];
        for &paragraph in page.paragraphs {
            panel.extend([Widget::Gap, Widget::text(paragraph, Tone::Plain)]);
        }
        let place = format!("Page {} of {}", self.page + 1, pages.len());
        panel.extend([Widget::Stretch, Widget::Text(place, Tone::Quiet)]);
        let hints = vec![(Button::A, "Next"), (Button::Left, "Turn the page"), (Button::B, "Back")];
        View::small_board(board, panel, hints)
    }
}
