//! The bars, each with a dial beside it that has one notch for each rotation.

use unicode_width::UnicodeWidthStr;

use super::{Picture, Pose, Sprite, Tone, axes, shown_value, span};
use crate::Bars;
use crate::render::markup::{each, escape, head};
use crate::replay::{Action, Event, Frame};

/// The height of a bar with the gap below it.
const ROW: i32 = 60;
const NOTCH: i32 = 20;
/// The room between a bar and its dial, where the badge goes.
const GUTTER: i32 = 30;

pub(super) struct Rack<'a> {
    bars: &'a Bars,
    n: usize,
    /// What is written on each colour's cells.
    captions: Vec<String>,
    cell_width: i32,
    font_size: i32,
}

impl<'a> Rack<'a> {
    pub(super) fn new(bars: &'a Bars) -> Self {
        let n = bars.puzzle.size();
        let captions = captions(bars.labels(), if n <= 12 { 10 } else { 4 });
        let widest = captions.iter().map(|caption| caption.width()).max().unwrap_or(0);
        let font_size = if widest <= 2 { 26 } else { 16 };
        let cell_width = ROW.max(span(widest, font_size * 2 / 3) + 22);
        Self { bars, n, captions, cell_width, font_size }
    }

    fn bar_width(&self) -> i32 {
        span(self.n, self.cell_width)
    }

    /// The centre of a notch.
    fn notch(&self, bar: usize, rotation: usize) -> (i32, i32) {
        (self.bar_width() + GUTTER + span(rotation, NOTCH) + NOTCH / 2, span(bar, ROW) + ROW / 2)
    }

    fn cell(&self, colour: usize) -> String {
        let swatch = self.bars.swatch(colour);
        let [red, green, blue] = swatch.rgb();
        format!(
            "<g id='colour-{colour}'><title>{}</title><rect x='2' y='5' width='{}' height='{}' \
             rx='8' fill='#{red:02x}{green:02x}{blue:02x}' stroke='#808080' stroke-opacity='.35'/>\
             <text x='{}' y='{}' font-size='{}' font-weight='600' fill='{}'>{}</text></g>\n",
            escape(&self.bars.labels()[colour]),
            self.cell_width - 4,
            ROW - 10,
            self.cell_width / 2,
            ROW / 2 + self.font_size * 7 / 20,
            self.font_size,
            if swatch.is_light() { "#000" } else { "#fff" },
            escape(&self.captions[colour]),
        )
    }
}

impl Picture for Rack<'_> {
    fn size(&self) -> (i32, i32) {
        (self.bar_width() + GUTTER + span(self.n, NOTCH), span(self.n, ROW))
    }

    fn description(&self) -> String {
        let bars = each(self.bars.grid(&[]).into_iter().enumerate(), |(index, bar)| {
            let colours: Vec<_> = bar.iter().map(|&colour| &*self.captions[colour]).collect();
            format!(" Bar {index}: {}.", colours.join(", "))
        });
        format!("{} bars, before they are turned.{bars}", self.n)
    }

    fn backdrop(&self) -> String {
        let cells = each(0..self.captions.len(), |colour| self.cell(colour));
        let bars = each(self.bars.grid(&[]).into_iter().enumerate(), |(index, bar)| {
            let cells = each(bar.into_iter().enumerate(), |(column, colour)| {
                let x = span(column, self.cell_width);
                format!("<use xlink:href='#colour-{colour}' x='{x}'/>")
            });
            format!("<g id='bar-{index}'>{cells}</g>\n")
        });
        let notches = each(0..self.n, |bar| {
            // The top bar stays put.
            each(0..if bar == 0 { 1 } else { self.n }, |rotation| {
                let (x, y) = self.notch(bar, rotation);
                format!("M{x} {y}h.1")
            })
        });
        format!(
            "<defs>{cells}{bars}</defs>\n\
             <clipPath id='window'><rect width='{}' height='{}'/></clipPath>\n\
             <path class='notches' d='{notches}' stroke='#bccae2' stroke-width='6' \
             stroke-linecap='round'/>\n\
             <text class='axis' x='{}' y='-14' fill='#626c80' font-size='{}'>rotation</text>{}",
            self.bar_width(),
            self.size().1,
            self.bar_width() + GUTTER + span(self.n, NOTCH) / 2,
            11 + self.n * 2 / 3,
            axes(self.n, self.cell_width, ROW)
        )
    }

    fn strike(&self, bar: usize, rotation: usize) -> String {
        let (x, y) = self.notch(bar, rotation);
        format!(
            "<path d='M{x} {y}m-5-5 10 10m0-10-10 10' stroke='{}' stroke-width='3' \
             stroke-linecap='round'/>",
            Tone::Reject.colour()
        )
    }

    /// For each bar: two copies of it end to end, so that what leaves on the right comes in on the
    /// left; and the knob of its dial.
    fn sprites(&self) -> Vec<Sprite> {
        const KNOB: &str = "<rect class='knob' x='-7' y='-14' width='14' height='28' rx='7' \
            fill='#1b2440'/>";
        let width = self.bar_width();
        let strip = |bar| Sprite {
            markup: format!(
                "<use xlink:href='#bar-{bar}'/><use xlink:href='#bar-{bar}' x='-{width}'/>"
            ),
            period: Some(width),
        };
        (0..self.n).flat_map(|bar| [strip(bar), Sprite::fixed(KNOB.into())]).collect()
    }

    fn poses(&self, frame: &Frame) -> Vec<Pose> {
        let is_under_way = frame.event.is_some() && frame.ending.is_none();
        let poses = (0..self.n).flat_map(|bar| {
            let shown = shown_value(frame, bar);
            let (rotation, is_waiting) = (shown.unwrap_or(0), shown.is_none());
            let (knob_x, knob_y) = self.notch(bar, rotation);
            let opacity = if is_waiting && is_under_way { 45 } else { 100 };
            [
                Pose(span(rotation, self.cell_width), span(bar, ROW), opacity),
                Pose(knob_x, knob_y, if is_waiting { 0 } else { 100 }),
            ]
        });
        poses.collect()
    }

    fn marks(&self, Event { item, action, .. }: Event) -> String {
        let (tone, width) = (Tone::of(action), self.bar_width());
        let around_bar = |bar, extra: &str| {
            let (y, width) = (span(bar, ROW) + 1, width + 6);
            format!("<rect x='-3' y='{y}' width='{width}' height='{}' rx='12' {extra}/>", ROW - 2)
        };
        let cause = match action {
            Action::Clash { with, at } => {
                let (x, width) = (span(at, self.cell_width), self.cell_width);
                let rings = each([with, item], |bar| {
                    let (y, height) = (span(bar, ROW) + 3, ROW - 6);
                    format!("<rect x='{x}' y='{y}' width='{width}' height='{height}' rx='10'/>")
                });
                let (top, bottom) = (span(with.min(item) + 1, ROW) - 3, span(with.max(item), ROW));
                let link = format!("<path d='M{x} {}V{}'/>", top - ROW / 2, bottom + ROW / 2);
                // A pale edge keeps the rings visible on cells of their own colour.
                format!(
                    "<g stroke='#fff' stroke-width='9'>{rings}{link}</g>\
                     <g stroke='#1b2440' stroke-width='4'>{rings}{link}</g>"
                )
            }
            Action::Backtrack { stuck } | Action::Retract { stuck } => {
                around_bar(stuck, "stroke-dasharray='8 6'")
            }
            Action::Place | Action::Blocked => String::new(),
        };
        format!(
            "<g fill='none' stroke='{}' stroke-width='3'>{}{cause}</g>{}",
            tone.colour(),
            around_bar(item, ""),
            tone.badge(width + 14, span(item, ROW) + ROW / 2)
        )
    }

    fn sprites_on_top(&self) -> bool {
        false
    }
}

/// The labels cut to `columns`. Those that would then read alike are numbered.
fn captions(labels: &[String], columns: usize) -> Vec<String> {
    let cut = |label: &String| match label.width() {
        width if width <= columns => label.clone(),
        _ => format!("{}…", head(label, columns - 1)),
    };
    let cut: Vec<_> = labels.iter().map(cut).collect();
    let distinct = |(index, caption): (usize, &String)| {
        if cut.iter().filter(|other| *other == caption).count() == 1 {
            return caption.clone();
        }
        let number = format!("#{}", index + 1);
        format!("{}{number}", head(caption, columns.saturating_sub(number.len())))
    };
    cut.iter().enumerate().map(distinct).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn shortened_labels_stay_distinct() {
        let labels = ["red", "turquoise", "light blue", "light green"].map(String::from);
        assert_eq!(super::captions(&labels, 6), ["red", "turqu…", "ligh#3", "ligh#4"]);
    }
}
