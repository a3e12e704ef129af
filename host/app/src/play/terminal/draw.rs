//! A screen as 24 lines of coloured text, which any terminal and serial line can carry.

use crossterm::style::{Color, StyledContent, Stylize};
use gomoku_console::view::{BoardView, Card, Graph, Keypad, Mark, Row, Tone, View, Widget};
use gomoku_console::{Theme, words};
use gomoku_engine::{Point, Stone};
use gomoku_input::Button;

pub type Span = StyledContent<String>;
pub type Line = Vec<Span>;

/// The lines that the board and the panel share; the notice and the hints follow.
const BODY: usize = 22;
/// Where the panel starts, clear of a board of 20, and how wide it is.
const PANEL_LEFT: usize = 46;
const PANEL: usize = 32;
const MENU_ROWS: usize = 12;
const GRAPH_ROWS: usize = 6;

fn span(text: impl Into<String>) -> Span {
    text.into().replace(words::is_control, " ").stylize()
}

fn letter(stone: Stone) -> char {
    ['X', 'O'][stone.index()]
}

fn sign(mark: Mark) -> char {
    match mark {
        Mark::Forbidden => '#',
        Mark::Hint => '*',
        Mark::Ghost(stone) | Mark::Proposal(stone) => letter(stone).to_ascii_lowercase(),
        Mark::Suggestion | Mark::Book => '+',
        Mark::Threat => '!',
    }
}

/// The screen, with `remark` in place of its notice if there is one.
pub fn lines(view: &View, remark: Option<String>) -> Vec<Line> {
    let mut lines = board(&view.board, view.theme);
    lines.resize(BODY, Line::new());
    for (line, beside) in lines.iter_mut().zip(panel(&view.panel)) {
        let width: usize = line.iter().map(|span| span.content().len()).sum();
        line.push(span(" ".repeat(PANEL_LEFT - width)));
        line.extend(beside);
    }
    let notice = remark.or(view.board.remark.clone()).or(view.notice.clone()).unwrap_or_default();
    lines.push(vec![span(notice).bold()]);
    let hint = |&(button, text): &(Button, &str)| {
        let key = match button {
            Button::A if view.wants_text() => return Vec::new(),
            Button::Start if view.wants_text() => "Enter",
            Button::X if view.wants_text() => "Esc",
            Button::Up | Button::Down => "Up/Down",
            Button::Left | Button::Right => "Left/Right",
            Button::A => "Enter",
            Button::B => "Bksp",
            Button::X => "Tab",
            Button::Y => "?",
            Button::Start => "Esc",
        };
        vec![span(key).cyan(), span(format!(" {text}  "))]
    };
    let quit = [span("^C").cyan(), span(" Quit")];
    lines.push(view.hints.iter().flat_map(hint).chain(quit).collect());
    lines
}

/// The screen with no colour, for a pipe, where buttons are the words of a script.
pub fn plain(view: &View) -> String {
    let text = |line: &Line| line.iter().map(|span| span.content().as_str()).collect::<String>();
    let mut lines: Vec<_> = lines(view, None)[..=BODY].iter().map(text).collect();
    let hints = view.hints.iter().map(|(button, text)| format!("{}: {text}", button.name()));
    lines.push(hints.collect::<Vec<_>>().join(", "));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn board(view: &BoardView, theme: Theme) -> Vec<Line> {
    let (game, size) = (&view.game, view.game.rules().size());
    let ground = Color::AnsiValue([28, 137, 33][theme as usize]);
    let line = game.winning_line().unwrap_or_default();
    let glyph = |point: Point| {
        let mark = view.marks.iter().rfind(|(at, _)| *at == point).map(|&(_, mark)| mark);
        let rank = view.scores.iter().position(|(at, _)| *at == point).map(|own| {
            // A mirror image has the rank of the move that is listed.
            let twins = game.twins(point);
            view.scores[..own].iter().position(|(at, _)| twins.contains(at)).unwrap_or(own)
        });
        // A point has one column, so only a label's first letter shows, if it is plain and no stone's.
        let label =
            view.labels.iter().find(|(at, _)| *at == point).and_then(|it| it.1.chars().next());
        let label = label.map(|first| match first {
            'X' | 'O' => first.to_ascii_lowercase(),
            '!'..='~' => first,
            _ => '?',
        });
        let mark = mark.filter(|&mark| mark != Mark::Book || rank.is_none());
        match (game.board().get(point), mark, rank) {
            (None, ..) if label.is_some() => {
                span(String::from_iter(label)).bold().white().on(ground)
            }
            (Some(stone), ..) => {
                let colour = Color::AnsiValue([16, 231][stone.index()]);
                let ground = if line.contains(&point) || mark == Some(Mark::Threat) {
                    Color::AnsiValue(166)
                } else {
                    ground
                };
                let number =
                    view.variation_number(point).and_then(|it| char::from_digit(it as u32, 36));
                span(number.unwrap_or(letter(stone))).bold().with(colour).on(ground)
            }
            (_, Some(mark), _) => span(sign(mark)).bold().yellow().on(ground),
            (.., Some(rank)) => {
                span(char::from_digit(rank as u32 + 1, 10).unwrap_or('+')).cyan().on(ground)
            }
            _ => span('.').with(Color::AnsiValue(16)).on(ground),
        }
    };
    // The gap left of each column holds the brackets of the cursor and of the last move.
    let gap = |column: u8, row: u8| {
        let brackets = |point: Option<Point>, [open, close]: [char; 2]| {
            let point = point.filter(|point| point.row == row)?;
            (point.column == column)
                .then_some(open)
                .or((point.column + 1 == column).then_some(close))
        };
        let last = || brackets(game.history().last().and_then(|last| last.point()), ['(', ')']);
        match brackets(view.cursor, ['[', ']']).or_else(last) {
            Some(bracket) => span(bracket).bold().yellow().on(ground),
            // A dash follows each stone of a winning line, so that colour is not its only sign.
            None if column > 0 && line.contains(&Point::new(column - 1, row)) => {
                span('-').bold().yellow().on(ground)
            }
            None => span(' ').with(Color::AnsiValue(16)).on(ground),
        }
    };
    let row = |row: u8| {
        let points =
            (0..size).flat_map(|column| [gap(column, row), glyph(Point::new(column, row))]);
        let mut line = vec![span(format!("{:3} ", row + 1))];
        // Runs of one style are joined, as each change of style costs some twenty bytes.
        for next in points.chain([gap(size, row)]) {
            match line.last_mut().filter(|last| last.style() == next.style()) {
                Some(last) => {
                    *last = last.style().apply(format!("{}{}", last.content(), next.content()))
                }
                None => line.push(next),
            }
        }
        line
    };
    let letters: String = (0..size).flat_map(|column| [' ', char::from(b'a' + column)]).collect();
    let letters = vec![span(format!("    {letters}"))];
    [letters.clone()].into_iter().chain((0..size).rev().map(row)).chain([letters]).collect()
}

fn panel(widgets: &[Widget]) -> Vec<Line> {
    let draw = |room| widgets.iter().map(|it| widget(it, room)).collect::<Vec<_>>();
    let fits = |drawn: &Vec<Vec<Line>>| drawn.iter().map(Vec::len).sum::<usize>() <= BODY;
    let drawn = (2..=MENU_ROWS).rev().map(draw).find(fits).unwrap_or_else(|| draw(1));
    let spare = BODY.saturating_sub(drawn.iter().map(Vec::len).sum());
    let stretch = |(lines, widget): (Vec<Line>, &Widget)| match widget {
        Widget::Stretch => vec![Line::new(); spare],
        _ => lines,
    };
    drawn.into_iter().zip(widgets).flat_map(stretch).collect()
}

fn bar(share: f32, filled: char, empty: char) -> Span {
    let count = (share * (PANEL - 2) as f32).round() as usize;
    let bar: String =
        (0..PANEL - 2).map(|index| if index < count { filled } else { empty }).collect();
    span(format!("[{bar}]"))
}

fn fits(line: &str) -> bool {
    words::columns(line) <= PANEL
}

/// A menu has `room` for this many rows.
fn widget(widget: &Widget, room: usize) -> Vec<Line> {
    let one = |span| vec![vec![span]];
    match widget {
        Widget::Stretch => Vec::new(),
        Widget::Readout(_) if room == 1 => Vec::new(),
        Widget::Readout(rows) => (rows.iter())
            .map(|(label, figure)| vec![span(format!("{label:22}{figure:>10}")).cyan()])
            .collect(),
        Widget::Gap => vec![Line::new()],
        Widget::Logo => vec![Line::new(), vec![span("  G O M O K U").bold().yellow()]],
        Widget::Heading(text) | Widget::Trophy(_, text) | Widget::Defeat(text) => {
            one(span(text).bold())
        }
        Widget::Text(text, tone) | Widget::Centred(text, tone) => {
            let toned = |line: String| match tone {
                Tone::Plain => line.stylize(),
                Tone::Quiet => line.dim(),
                Tone::Accent => line.bold().yellow(),
                Tone::Good => line.bold().green(),
                Tone::Bad => line.bold().red(),
            };
            words::wrap(text, fits).into_iter().map(|line| vec![toned(line)]).collect()
        }
        Widget::SeriesScore([(first, won), (second, lost)]) => {
            one(span(format!("{first}  {won} : {lost}  {second}")))
        }
        Widget::Keypad(keys) => keypad(keys),
        Widget::Card(Card { stone, title: name, detail, clock, wins, active, hurried }) => {
            let top = span(format!(
                "{} {} {name:18}{clock:>10}",
                if *active { '>' } else { ' ' },
                letter(*stone)
            ));
            let under =
                span(format!("    {detail:18}{:>10}", words::count((*wins).into(), "win"))).dim();
            let top = if *hurried {
                top.bold().red()
            } else if *active {
                top.bold().yellow()
            } else {
                top
            };
            vec![vec![top], vec![under], Line::new()]
        }
        Widget::Excerpt(text, rows) => {
            words::excerpt(text, *rows, fits).into_iter().map(|line| vec![span(line)]).collect()
        }
        Widget::Menu(rows, chosen) => menu(rows, *chosen, room),
        Widget::EvaluationBar(black) => one(bar(*black, 'X', 'o')),
        Widget::Progress(done) => one(bar(*done, '#', ' ')),
        Widget::Graph(curve) => graph(curve),
        Widget::Legend(mark, text) => {
            vec![vec![span(sign(*mark)).bold().yellow(), span(format!(" {text}"))]]
        }
    }
}

fn menu(rows: &[Row], chosen: usize, room: usize) -> Vec<Line> {
    let line = |index: usize| {
        let (Row { label, value, adjustable, .. }, here) = (&rows[index], index == chosen);
        let value = if *adjustable && here { format!("< {value} >") } else { format!("{value}  ") };
        let label = words::shorten(label, |label| fits(&format!("> {label} {value}")));
        let room = (PANEL - 2).saturating_sub(words::columns(&label));
        let text = span(format!("{} {label}{value:>room$}", if here { '>' } else { ' ' }));
        vec![if here { text.black().on_yellow() } else { text }]
    };
    [Line::new()].into_iter().chain(Row::window(rows.len(), chosen, room).map(line)).collect()
}

fn keypad(Keypad { text, chosen, .. }: &Keypad) -> Vec<Line> {
    let key = |(index, cap): (usize, String)| {
        span(if index == *chosen { format!("[{cap}]") } else { format!(" {cap} ") })
    };
    let keys: Vec<_> = Keypad::caps().enumerate().map(key).collect();
    let typed =
        words::wrap(&format!("{text}_"), fits).into_iter().map(|line| vec![span(line).bold()]);
    typed.chain([Line::new()]).chain(keys.chunks(Keypad::COLUMNS).map(<[_]>::to_vec)).collect()
}

fn graph(graph: &Graph) -> Vec<Line> {
    let cursor = graph.cursor.map(|index| graph.column(index, PANEL));
    let row = |row: usize| {
        let cell = |column: usize| {
            let height = graph.at(column as f32 / (PANEL - 1) as f32).unwrap_or(0.0);
            match height * GRAPH_ROWS as f32 - row as f32 {
                _ if cursor == Some(column) => '|',
                0.75.. => ':',
                0.25.. => '.',
                _ => ' ',
            }
        };
        vec![span((0..PANEL).map(cell).collect::<String>()).yellow()]
    };
    let mut signs = ['-'; PANEL];
    graph.flags.iter().for_each(|&(index, sign)| signs[graph.column(index, PANEL)] = sign);
    (0..GRAPH_ROWS).rev().map(row).chain([vec![span(String::from_iter(signs))]]).collect()
}
