//! Sections of text and tables, for a terminal.

use std::fmt::Write;

pub(crate) struct Section {
    title: String,
    blocks: Vec<Block>,
}

pub(crate) enum Block {
    Text(String),
    Table(Table),
    Example(String),
}

/// The first row has the headings.
pub(crate) struct Table(Vec<Vec<String>>);

impl Section {
    pub(crate) fn new(title: &str, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { title: title.into(), blocks: blocks.into_iter().collect() }
    }
}

/// Empty sections are left out. The games' own text must not steer the terminal.
pub(crate) fn text(title: String, sections: Vec<Section>) -> String {
    let mut lines = vec![title];
    for Section { title, blocks } in sections.into_iter().filter(|section| !section.blocks.is_empty()) {
        lines.extend([String::new(), title]);
        for block in blocks {
            match block {
                Block::Text(text) => lines.push(format!("  {text}")),
                Block::Example(text) => lines.push(format!("  - {text}")),
                Block::Table(table) => lines.extend(table.lines()),
            }
        }
    }
    lines.iter().map(|line| line.replace(char::is_control, "\u{fffd}")).collect::<Vec<_>>().join("\n")
}

impl Table {
    fn lines(&self) -> impl Iterator<Item = String> {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        self.0.iter().map(move |row| {
            let cells = row.iter().enumerate().fold(String::new(), |mut line, (column, cell)| {
                let _ = write!(line, "  {cell:0$}", width(column));
                line
            });
            cells.trim_end().into()
        })
    }

    pub(crate) fn of<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Self {
        Self([headings.map(String::from)].into_iter().chain(rows).map(Vec::from).collect())
    }
}
