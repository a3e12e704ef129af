//! The page's buttons, from the hints for a pad. A hint is left out where the page has a control
//! of its own: a row, a point, a field, Back or the move list's arrows.

use gomoku_console::view::{Mark, View};
use gomoku_input::Button;
use serde::Serialize;

#[derive(Serialize)]
pub struct Tool {
    /// None plays the point that a finger is aiming at.
    button: Option<Button>,
    label: String,
}

pub fn of(view: &View, previews_rows: bool, can_seek: bool) -> Vec<Tool> {
    let (board, has_menu) = (&view.board, view.menu().is_some());
    // Only a variation is shown with no winning line.
    let shows_variation = board.line == 0.0;
    let has_ghost = board.marks.iter().any(|(_, mark)| matches!(mark, Mark::Ghost(_)));
    let is_placing = board.cursor.is_some() && board.variation_length == 0 && !has_ghost;
    let has_pages = view.hints.contains(&(Button::Left, "Turn the page"));
    let tool = |button, label: &str| Tool { button, label: label.to_owned() };
    let tools = view.hints.iter().flat_map(|&(button, label)| match (button, label) {
        _ if view.wants_text() => vec![],
        (Button::A, _) if is_placing => vec![tool(None, "Place")],
        (Button::A, _) if has_pages => vec![],
        (Button::A | Button::B, _) if has_menu && !previews_rows => vec![],
        (Button::B, "Back") | (Button::Left, "Change") | (Button::X, "Play") => vec![],
        (Button::Up, _) if has_menu || label == "Choose" => vec![],
        (_, "Step" | "Forward" | "Lines") if can_seek && !shows_variation => vec![],
        (Button::Left | Button::Up, _) => {
            let opposite = if button == Button::Up { Button::Down } else { Button::Right };
            let [back, on] = directions(label);
            vec![tool(Some(button), &back), tool(Some(opposite), &on)]
        }
        _ => vec![tool(Some(button), label)],
    });
    tools.collect()
}

/// The labels of the two buttons for a hint that stands for two directions.
fn directions(label: &str) -> [String; 2] {
    let noun = match label {
        "Start or end" => return ["Start", "End"].map(str::to_owned),
        "Step" => "stone".to_owned(),
        "Turn the page" => "page".to_owned(),
        _ => label.trim_end_matches('s').to_lowercase(),
    };
    ["Previous", "Next"].map(|way| format!("{way} {noun}"))
}
