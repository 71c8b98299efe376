//! Finding the name among the cells of a roster's line.

pub(super) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// The name on a line with no columns to choose from.
pub(super) fn only_name_in(line: &str) -> Result<String, &'static str> {
    let mut filled = cells(line, &DELIMITERS);
    filled.retain(|cell| !cell.is_empty());
    let name = filled.join(", ");
    // People put a space after the comma of "Surname, Given"; spreadsheets put none between cells.
    let is_surname_first =
        filled.len() == 2 && line.contains(&name) && !filled.iter().any(|cell| is_data(cell));
    if filled.len() == 1 || is_surname_first {
        return Ok(name);
    }
    Err("this line has several cells; keep one name a line, put quotes around a name with commas, \
         or add a header row that labels a column `Name`")
}

/// Whether a cell is an address or a number, and so neither part of a name nor a label.
fn is_data(cell: &str) -> bool {
    cell.contains('@') || (cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic))
}

/// A row of column labels, which says where the names are.
pub(super) struct Header {
    delimiter: char,
    pub(super) width: usize,
    /// The column of whole names, or those of surnames and given names.
    name_columns: Vec<usize>,
}

impl Header {
    const WHOLE_NAMES: &str =
        "name names fullname student students studentname studentnames pupil classlist roster";
    const SURNAMES: &str = "surname lastname familyname last";
    const GIVEN_NAMES: &str = "given givenname givennames firstname forename first";
    const ACCOUNTS: &str = "username login studentid id email emailaddress";

    pub(super) fn parse(line: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&c| line.contains(c)).unwrap_or(',');
        // "Surname, Given" is a header and "Test, Student" is a name: every part must be a label.
        let reads_as_name = only_name_in(line).ok().map(|name| Self::is_all_labels(&name));
        let cells = cells(line, &[delimiter]);
        if reads_as_name == Some(false) || cells.first().is_some_and(|cell| is_data(cell)) {
            return None;
        }
        let labels: Vec<_> = cells.iter().map(|cell| squeezed(cell)).collect();
        let column = |words: &str| {
            words.split(' ').find_map(|word| labels.iter().position(|label| label == word))
        };
        let parts = [Self::WHOLE_NAMES, Self::SURNAMES, Self::GIVEN_NAMES].map(column);
        let name_columns = match parts {
            [Some(surname), None, Some(given)] | [None, Some(surname), Some(given)] => {
                vec![surname.min(given), surname.max(given)]
            }
            // Beside `Surname`, a plain `Name` is the given name.
            [Some(given), Some(surname), None] if labels[given] == "name" => {
                vec![surname.min(given), surname.max(given)]
            }
            [Some(whole), ..] => vec![whole],
            _ if reads_as_name.is_some() => vec![0],
            _ => vec![column(Self::ACCOUNTS)?],
        };
        let width = labels.iter().rposition(|label| !label.is_empty())? + 1;
        Some(Self { delimiter, width, name_columns })
    }

    fn is_all_labels(text: &str) -> bool {
        let lists = [Self::WHOLE_NAMES, Self::SURNAMES, Self::GIVEN_NAMES, Self::ACCOUNTS];
        let is_label =
            |part: &str| lists.iter().any(|list| list.split(' ').any(|word| word == part));
        text.split(',').all(|part| is_label(&squeezed(part)))
    }

    /// A line above the header is a title if it is too narrow to be one of the table's rows.
    pub(super) fn is_title(&self, line: &str) -> bool {
        cells(line, &[self.delimiter]).iter().filter(|cell| !cell.is_empty()).count() < self.width
    }

    pub(super) fn name_in(&self, line: &str) -> Result<String, &'static str> {
        let cells = cells(line, &[self.delimiter]);
        if cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err(
                "this row has more cells than the header; put quotes around a name with commas",
            );
        }
        let parts = self.name_columns.iter().filter_map(|&column| cells.get(column));
        let parts: Vec<_> = parts.map(String::as_str).filter(|part| !part.is_empty()).collect();
        if parts.is_empty() { Err("this row has no name") } else { Ok(parts.join(" ")) }
    }
}

/// `E-mail address` as `emailaddress`.
fn squeezed(label: &str) -> String {
    label.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The cells of a line, without their quotes and the space around them.
fn cells(line: &str, delimiters: &[char]) -> Vec<String> {
    let mut in_quotes = false;
    let ends_cell = |c| {
        in_quotes ^= c == '"';
        !in_quotes && delimiters.contains(&c)
    };
    let unquoted = |cell: &str| match cell.strip_prefix('"').and_then(|c| c.strip_suffix('"')) {
        Some(inner) => inner.trim_matches(is_blank).replace("\"\"", "\""),
        None => cell.to_owned(),
    };
    line.split(ends_cell).map(|cell| unquoted(cell.trim_matches(is_blank))).collect()
}

/// White space, and the invisible marks that pasting and old editors leave behind.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1a' | '\u{200b}'..='\u{200f}' | '\u{feff}')
}
