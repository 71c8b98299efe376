//! The paint for each colour of a bars puzzle: the same in the terminal, the page and the SVG.

/// A cell's background, as one of the fixed colours of a 256-colour terminal. Themes leave those
/// alone, and a cell sets its own text colour, so it reads the same on light and dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swatch(u8);

/// The first twelve differ in lightness as well as hue, and serve the colours 0 to 11.
const NAMED: [(&str, u8); 25] = [
    ("red", 160),
    ("yellow", 226),
    ("green", 34),
    ("blue", 26),
    ("orange", 208),
    ("purple", 91),
    ("cyan", 87),
    ("pink", 218),
    ("brown", 94),
    ("lime", 155),
    ("grey", 248),
    ("teal", 30),
    ("magenta", 201),
    ("navy", 18),
    ("beige", 223),
    ("maroon", 52),
    ("violet", 141),
    ("olive", 100),
    ("turquoise", 43),
    ("indigo", 54),
    ("gold", 178),
    ("silver", 252),
    ("white", 231),
    ("black", 16),
    ("gray", 248),
];

impl Swatch {
    /// The terminal's index of the background.
    pub fn background(self) -> u8 {
        self.0
    }

    /// The terminal's index of black or white, whichever reads better on the background.
    pub fn ink(self) -> u8 {
        if self.is_light() { 16 } else { 231 }
    }

    pub(crate) fn rgb(self) -> [u8; 3] {
        const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        match self.0 {
            grey @ 232.. => [8 + 10 * (grey - 232); 3],
            index => [36, 6, 1].map(|place| CUBE_LEVELS[usize::from((index - 16) / place % 6)]),
        }
    }

    /// Whether black has more contrast on it than white, by WCAG's relative luminance.
    pub(crate) fn is_light(self) -> bool {
        let [red, green, blue] = self.rgb().map(|level| (f32::from(level) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19
    }
}

/// A swatch for each label. Names and small numbers get their own; the rest take what is left.
pub(crate) fn assign(labels: &[String]) -> Vec<Swatch> {
    let mut chosen: Vec<Option<u8>> = Vec::new();
    for label in labels {
        let own = match label.parse::<usize>() {
            Ok(number) => NAMED.get(number),
            Err(_) => NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(label)),
        };
        chosen.push(own.map(|&(_, index)| index).filter(|&index| !chosen.contains(&Some(index))));
    }

    // A stride that shares no factor with 216 visits the whole colour cube in large hops.
    let cube = (0..216_usize).map(|step| (16 + step * 97 % 216) as u8);
    let mut spare = Vec::new();
    for index in NAMED.iter().map(|&(_, index)| index).chain(cube) {
        if !chosen.contains(&Some(index)) && !spare.contains(&index) {
            spare.push(index);
        }
    }
    let mut spare = spare.into_iter().cycle();
    chosen.iter().filter_map(|own| own.or_else(|| spare.next())).map(Swatch).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_colour_named_red_is_red_and_no_other_is() {
        let swatches = assign(&["Apple".into(), "RED".into(), "Pear".into()]);
        assert_eq!(swatches[1].rgb(), [215, 0, 0]);
        assert!(swatches[0] != swatches[1] && swatches[2] != swatches[1]);
    }

    #[test]
    fn sixty_four_colours_get_sixty_four_swatches() {
        let labels: Vec<_> = (0..64).map(|number| number.to_string()).collect();
        assert_eq!(assign(&labels).iter().map(|swatch| swatch.0).collect::<HashSet<_>>().len(), 64);
    }
}
