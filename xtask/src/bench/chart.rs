//! The bar chart of counting speed in the manual.

use queens_core::Kernel;

const ROW_HEIGHT: usize = 34;
const LONGEST_BAR: f64 = 430.0;

/// `speeds` are multiples of the classic counter's at size `n`.
pub fn draw(n: usize, speeds: &[(Kernel, f64)]) -> String {
    let named = speeds.iter().map(|(kernel, speed)| (kernel.to_string(), *speed));
    let rows: Vec<_> = named.chain([("classic".into(), 1.0)]).collect();
    let scale = LONGEST_BAR / rows.iter().fold(1.0, |most: f64, (_, speed)| most.max(*speed));
    let bar = |(index, (name, speed)): (usize, &(String, f64))| {
        let (top, width) = (52 + index * ROW_HEIGHT, speed * scale);
        let (baseline, end) = (top + 17, 108.0 + width);
        format!(
            r##"<text x="92" y="{baseline}" text-anchor="end">{name}</text>
<rect x="100" y="{top}" width="{width:.1}" height="24" fill="#2563eb"/>
<text x="{end:.1}" y="{baseline}">{speed:.0}×</text>
"##
        )
    };
    let (bars, height): (String, _) =
        (rows.iter().enumerate().map(bar).collect(), 60 + rows.len() * ROW_HEIGHT);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="600" height="{height}" viewBox="0 0 600 {height}" font-family="sans-serif" font-size="15" fill="#1f2937">
<rect width="600" height="{height}" rx="10" fill="#fff"/>
<text x="20" y="32" font-weight="bold">Counting {n} queens on one thread: speed against classic</text>
{bars}</svg>
"##
    )
}
