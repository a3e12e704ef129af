//! A timing diagram, as SVG.

use std::fmt::Write;
use std::ops::Range;

use super::SignalRow;

pub const CYCLE_NANOSECONDS: u64 = 20;

/// Pixels.
const WIDTH: f64 = 900.0;
const ROW: usize = 26;
const HEIGHT: usize = 16;
const CHARACTER: f64 = 6.7;
/// A value narrower than this is drawn as part of a shaded band.
const MIN_WIDTH: f64 = 0.2;

/// A signal from one x coordinate to another, and its value unless it changes too fast to draw.
type Segment<'a> = (f64, f64, Option<&'a str>);

fn segments<'a>((_, series): &SignalRow<'a>, x: impl Fn(u64) -> f64) -> Vec<Segment<'a>> {
    let ends = series.changes.iter().skip(1).map(|&(time, _)| time).chain([u64::MAX]);
    let mut segments: Vec<Segment> = Vec::new();
    for ((start, value), end) in series.changes.iter().zip(ends) {
        let (left, right) = (x(*start), x(end));
        let is_thin = right - left < if series.width == Some(1) { MIN_WIDTH } else { 3.0 };
        match segments.last_mut() {
            _ if left == right => {}
            Some((_, blur_end, None)) if is_thin => *blur_end = right,
            _ => segments.push((left, right, (!is_thin).then_some(value))),
        }
    }
    segments
}

/// The rows over `cycles`, with words in hexadecimal.
pub fn svg(rows: &[SignalRow], cycles: Range<u64>) -> String {
    let margin =
        rows.iter().map(|(path, _)| path.len()).max().unwrap_or(0) as f64 * CHARACTER + 16.0;
    let (start, end) = (cycles.start * CYCLE_NANOSECONDS, cycles.end * CYCLE_NANOSECONDS);
    let x =
        |time: u64| margin + WIDTH * (time.clamp(start, end) - start) as f64 / (end - start) as f64;
    let (bottom, mut text) = (ROW * (rows.len() + 1), String::new());

    let steps = (0..7).flat_map(|power| [1, 2, 4].map(|step| step * 10u64.pow(power)));
    let step = steps.into_iter().find(|step| cycles.end - cycles.start <= 16 * step).unwrap_or(1);
    let _ = writeln!(text, r#"<text x="8" y="16">cycle</text>"#);
    for cycle in cycles.clone().step_by(step as usize) {
        let (at, cycle) = (x(cycle * CYCLE_NANOSECONDS), cycle - cycles.start);
        let _ = writeln!(
            text,
            r#"<path class="grid" d="M{at:.1} 4V{bottom}"/><text x="{:.1}" y="16">{cycle}</text>"#,
            at + 3.0
        );
    }

    for (row @ (path, series), top) in rows.iter().zip((ROW..).step_by(ROW)) {
        let (low, middle, base) = (top + HEIGHT, top + HEIGHT / 2, top + HEIGHT - 4);
        let (mut line, mut rest) =
            (String::new(), format!(r#"<text x="8" y="{base}">{path}</text>"#));
        let mut pen = 'M';
        for (left, right, value) in segments(row, x) {
            let _ = match (value, series.width) {
                (None, _) => write!(
                    rest,
                    r#"<path class="blur" d="M{left:.1} {top}H{right:.1}V{low}H{left:.1}z"/>"#
                ),
                (Some(level), Some(1)) => write!(
                    line,
                    "{pen}{left:.1} {}H{right:.1}",
                    if level == "1" { top } else { low }
                ),
                (Some(value), width) => {
                    let number = width.and_then(|_| u128::from_str_radix(value, 2).ok());
                    let label = number.map_or(value.into(), |number| format!("{number:x}"));
                    if (label.len() as f64 + 0.5) * CHARACTER < right - left {
                        let _ = write!(
                            rest,
                            r#"<text class="value" x="{:.1}" y="{base}">{label}</text>"#,
                            (left + right) / 2.0
                        );
                    }
                    let (from, to) = (left + 1.5, right - 1.5);
                    write!(
                        line,
                        "M{left:.1} {middle}L{from:.1} {top}H{to:.1}L{right:.1} {middle}L{to:.1} {low}H{from:.1}z"
                    )
                }
            };
            pen = if value.is_some() { 'L' } else { 'M' };
        }
        let _ = writeln!(text, r#"<path class="wave" d="{line}"/>{rest}"#);
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {:.0} {bottom}" font-family="monospace" font-size="11">
<style>.wave{{fill:none;stroke:#14633a;stroke-width:1.2}}.grid{{stroke:#ddd}}.blur{{fill:#a9cdb9}}.value{{text-anchor:middle}}</style>
<rect width="100%" height="100%" fill="#fff"/>
{text}</svg>
"##,
        margin + WIDTH + 8.0
    )
}
