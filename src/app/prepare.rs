//! A preparation's page and PGN.

use super::Preparation;
use crate::render::{
    repertoire,
    web::{ExportedPage, PreparationView, raw},
};

impl Preparation {
    /// One web page that loads nothing.
    pub fn html(&self) -> String {
        ExportedPage::of_preparation(raw(&PreparationView::new(self))).to_string()
    }

    /// A game for each colour, with the lines as variations.
    pub fn pgn(&self) -> String {
        repertoire::of_preparation(self)
    }
}
