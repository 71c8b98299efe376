//! The colour bars, each with its rotation beside it.

use std::collections::HashSet;

use puzzle_io::Bars;
use puzzle_io::replay::{Action, Event, Frame};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span, Text};

use super::{Painter, Scale};
use crate::player::view::theme;

const LONGEST_LABEL: usize = 12;
/// Enough for the number of any colour, which stands in where shortened labels would be alike.
const SHORTEST_LABEL: usize = 2;

pub struct ColourBars<'a> {
    pub bars: &'a Bars,
    pub frame: &'a Frame,
    pub has_colour: bool,
    /// Whether the strategy strikes rotations, which then need room.
    pub strikes: bool,
}

impl Painter for ColourBars<'_> {
    fn title(&self) -> &'static str {
        "Bars"
    }

    fn scales(&self) -> Vec<Scale> {
        let longest = self.bars.labels().iter().map(|label| width(label)).max().unwrap_or(0);
        let longest = longest.clamp(1, LONGEST_LABEL);
        let mut scales = Vec::new();
        for label_width in (longest.min(SHORTEST_LABEL) as u16..=longest as u16).rev() {
            let sizes = [(7, 3), (5, 2), (4, 2), (3, 1)]
                .map(|(width, height)| (width.max(label_width + 2), height));
            let tight = (label_width.max(2) + 1, 1);
            let scale = |(width, height)| Scale { width, height, label_width };
            scales.extend(sizes.into_iter().chain([tight]).map(scale));
        }
        scales
    }

    fn focus(&self) -> (Option<usize>, Option<usize>) {
        (self.clash().map(|(column, _)| column), self.frame.event.map(|event| event.item))
    }

    fn cells(&self, scale: Scale) -> Vec<Vec<Text<'static>>> {
        let labels = shortened(self.bars.labels(), scale.label_width.into());
        let rotation = |bar| self.step_of(bar).map(|event| event.value).or(self.frame.values[bar]);
        let rotations: Vec<_> =
            (0..self.frame.values.len()).map(|bar| rotation(bar).unwrap_or(0)).collect();
        let row = |(bar, colours): (usize, Vec<usize>)| {
            let cell = |(column, colour): (usize, usize)| {
                let clashes =
                    self.clash().is_some_and(|(at, bars)| at == column && bars.contains(&bar));
                self.cell(colour, &labels[colour], clashes, scale)
            };
            colours.into_iter().enumerate().map(cell).collect()
        };
        self.bars.grid(&rotations).into_iter().enumerate().map(row).collect()
    }

    fn margin(&self, bar: usize) -> Line<'static> {
        let n = self.frame.values.len();
        let room = if self.strikes { n } else { 3 };
        let step = self.step_of(bar);
        let (text, style) = match (step, self.frame.values[bar]) {
            (_, Some(rotation)) => (format!("✓{rotation}"), theme::KEPT),
            (Some(event), _) if event.action.is_undo() => {
                (format!("↑{}", event.value), theme::UNDONE)
            }
            (Some(event), _) => (format!("✗{}", event.value), theme::REJECTED),
            // The top bar stays put, so it has no rotations to choose from.
            (None, None) if self.strikes && bar > 0 => {
                let mark = |rotation| match self.frame.struck[bar] >> rotation & 1_u64 {
                    0 => Span::raw("○"),
                    _ => Span::styled("×", theme::REJECTED),
                };
                return Line::from_iter([Span::raw(" ")].into_iter().chain((0..n).map(mark)));
            }
            (None, None) => (String::new(), theme::PLAIN),
        };
        let padding = Span::raw(" ".repeat(room.saturating_sub(width(&text))));
        let style = if step.is_some() { theme::lit(style) } else { style };
        Line::from_iter([Span::raw(" "), Span::styled(text, style), padding])
    }
}

impl ColourBars<'_> {
    fn step_of(&self, bar: usize) -> Option<Event> {
        self.frame.event.filter(|event| event.item == bar)
    }

    /// The column of the step's clash, and the two bars in it.
    fn clash(&self) -> Option<(usize, [usize; 2])> {
        match self.frame.event? {
            Event { item, action: Action::Clash { with, at }, .. } => Some((at, [item, with])),
            _ => None,
        }
    }

    fn cell(&self, colour: usize, label: &str, clashes: bool, scale: Scale) -> Text<'static> {
        let (swatch, cell_width) = (self.bars.swatch(colour), usize::from(scale.width));
        let (ink, paint) = (Color::Indexed(swatch.ink()), Color::Indexed(swatch.background()));
        let mut style = Style::new().fg(ink).bg(paint);
        let mut label = label.to_owned();
        if clashes {
            // Turning the cell inside out makes it stand out among so many colours.
            style = style.add_modifier(Modifier::BOLD | Modifier::REVERSED);
            label = format!("►{label}{}", if width(&label) + 2 <= cell_width { "◄" } else { "" });
        }
        let spare = cell_width.saturating_sub(width(&label));
        let (before, after) = (" ".repeat(spare.div_ceil(2)), " ".repeat(spare / 2));
        let middle = Line::styled(before + &label + &after, style);
        // Part blocks thicken a bar and still leave a gap to the next.
        let edge = |block: &str| {
            let blocks = if self.has_colour { block.repeat(cell_width) } else { String::new() };
            Line::styled(blocks, Style::new().fg(paint))
        };
        match scale.height {
            1 => middle.into(),
            2 => vec![middle, edge("▀")].into(),
            _ => vec![edge("▄"), middle, edge("▀")].into(),
        }
    }
}

fn width(text: &str) -> usize {
    Span::raw(text).width()
}

/// The labels within `room` columns and still distinct: their starts, else their ends, else numbers.
fn shortened(labels: &[String], room: usize) -> Vec<String> {
    let cut = |label: &String, keep_end: bool| {
        let span = Span::raw(label);
        let mut letters: Vec<_> = span.styled_graphemes(theme::PLAIN).map(|g| g.symbol).collect();
        if keep_end {
            letters.reverse();
        }
        let mut used = 0;
        letters.retain(|letter| {
            used += width(letter);
            used <= room
        });
        if keep_end {
            letters.reverse();
        }
        letters.concat()
    };
    [false, true]
        .map(|keep_end| labels.iter().map(|label| cut(label, keep_end)).collect::<Vec<_>>())
        .into_iter()
        .find(|short| short.iter().collect::<HashSet<_>>().len() == labels.len())
        .unwrap_or_else(|| (0..labels.len()).map(|colour| colour.to_string()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortened_labels_stay_distinct_and_within_their_room() {
        let short = |labels: [&str; 3], room| shortened(&labels.map(String::from), room);
        assert_eq!(short(["Red", "Yellow", "緑色系"], 3), ["Red", "Yel", "緑"]);
        assert_eq!(short(["shade-a", "shade-b", "shade-c"], 2), ["-a", "-b", "-c"]);
        assert_eq!(short(["xxAxx", "xxBxx", "xxCxx"], 2), ["0", "1", "2"]);
    }
}
