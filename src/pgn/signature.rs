//! Telling what an earlier review added to a move from what the user has written, before it or since.
//!
//! A review signs each move with `[%touchmove EVAL,NAG,WORDS,TEXT,LINE]`: the evaluation and the NAG that it added, the
//! length and checksum of its remark, and the checksum of its variation. What no longer fits has become the user's.

use super::{Node, Note, Variation};
use crate::chess::{Key, Move};

/// The start of the sentence with which version 0.1 ended its remarks.
const GRANDMASTERS_CHOICE: &str = "A grandmaster's likeliest move is";
const OPENING: &str = "[%touchmove ";
/// No checksum is this. It stands for the first variation, if that has no notes.
const ANY_LINE: u32 = u32::MAX;
const MAX_REMARK_WORDS: usize = 200;

/// What a review adds to one move.
pub(crate) struct Additions {
    pub(crate) evaluation: Option<String>,
    pub(crate) nag: Option<u8>,
    pub(crate) remark: String,
    pub(crate) variation: Vec<Move>,
}

#[derive(derive_more::Display)]
#[display("{OPENING}{evaluation},{nag},{words},{text:x},{line:x}]")]
struct Signature {
    evaluation: String,
    nag: u8,
    words: usize,
    text: u32,
    line: u32,
}

impl Additions {
    /// Where the move has an evaluation, a verdict or the better move already, it keeps its own.
    pub(crate) fn add_to(mut self, node: &mut Node) {
        self.evaluation.take_if(|_| node.comments().any(|text| text.contains("[%eval")));
        self.nag.take_if(|_| node.nags.iter().any(|nag| (1..=6).contains(nag)));
        if node.variations().any(|line| line.nodes[0].mv == self.variation.first().copied()) {
            self.variation.clear();
        }
        node.nags.extend(self.nag);
        if self.evaluation.is_some() || !self.remark.is_empty() {
            let comments = node.notes.iter().take_while(|note| matches!(note, Note::Comment(_))).count();
            node.notes.insert(comments, Note::Comment(self.comment()));
        }
        node.notes.extend((!self.variation.is_empty()).then(|| Note::Variation(Variation::of(&self.variation))));
    }

    /// The comment, with its signature.
    fn comment(&self) -> String {
        let words: Vec<&str> = self.remark.split_whitespace().collect();
        let signature = Signature {
            evaluation: self.evaluation.clone().unwrap_or_default(),
            nag: self.nag.unwrap_or(0),
            words: words.len(),
            text: text_checksum(&words),
            line: line_checksum(&self.variation),
        };
        let evaluation = self.evaluation.as_ref().map(|value| format!("[%eval {value}] ")).unwrap_or_default();
        format!("{evaluation}{} {signature}", self.remark)
    }
}

/// Takes out of `node` what earlier reviews put in.
pub(crate) fn erase_reviews(node: &mut Node) {
    let mut signatures = Vec::new();
    for note in &mut node.notes {
        if let Note::Comment(text) = note {
            signatures.extend(Signature::take_from(text).or_else(|| Signature::of_unsigned(text)));
        }
    }
    for signature in signatures {
        signature.erase_from(node);
    }
    node.notes.retain(|note| !matches!(note, Note::Comment(text) if text.trim().is_empty()));
}

impl Signature {
    fn take_from(comment: &mut String) -> Option<Self> {
        let (before, rest) = comment.split_once(OPENING)?;
        let (fields, after) = rest.split_once(']')?;
        let [evaluation, nag, words, text, line] = fields.split(',').collect::<Vec<_>>()[..] else { return None };
        let hex = |field| u32::from_str_radix(field, 16).ok();
        let signature = Self {
            evaluation: evaluation.into(),
            nag: nag.parse().ok()?,
            words: words.parse().ok()?,
            text: hex(text)?,
            line: hex(line)?,
        };
        *comment = format!("{before}{after}");
        Some(signature)
    }

    /// Version 0.1 signed nothing, and opened its comments with an evaluation and ended its remarks with one sentence.
    fn of_unsigned(comment: &str) -> Option<Self> {
        let (evaluation, rest) = comment.split_once("[%eval ")?.1.split_once(']')?;
        let choice = rest.find(GRANDMASTERS_CHOICE)?;
        let remark = &rest[..choice + rest[choice..].find("%).")? + "%).".len()];
        let verdicts = [("Inaccuracy", 6), ("Mistake", 2), ("Blunder", 4)];
        let verdict = verdicts.into_iter().find(|(name, _)| remark.trim_start().starts_with(name));
        // Any sentence of another shape is the user's, and the verdict then stays with it.
        let mut others = rest[..choice].trim().split(". ").skip(1);
        let verdict = verdict.filter(|_| {
            others.next().is_none_or(|second| second.starts_with("Better was ")) && others.next().is_none()
        });
        let words: Vec<&str> = remark[verdict.map_or(choice, |_| 0)..].split_whitespace().collect();
        Some(Self {
            evaluation: evaluation.into(),
            nag: verdict.map_or(0, |(_, nag)| nag),
            words: words.len(),
            text: text_checksum(&words),
            line: verdict.map_or(0, |_| ANY_LINE),
        })
    }

    fn erase_from(&self, node: &mut Node) {
        if let Some(index) = node.nags.iter().rposition(|&nag| nag == self.nag && nag != 0) {
            node.nags.remove(index);
        }
        let is_ours = |moves: Vec<Move>| self.line == ANY_LINE || self.line == line_checksum(&moves);
        let is_our_line = |note: &Note| matches!(note, Note::Variation(line) if line.bare_moves().is_some_and(is_ours));
        let first_line = node.notes.iter().position(|note| matches!(note, Note::Variation(_)));
        if let Some(index) =
            node.notes.iter().position(is_our_line).filter(|&index| self.line != ANY_LINE || Some(index) == first_line)
        {
            node.notes.remove(index);
        }
        let evaluation = format!("[%eval {}]", self.evaluation);
        for note in &mut node.notes {
            let Note::Comment(comment) = note else { continue };
            let rest = comment.replacen(&evaluation, " ", 1);
            let mut words: Vec<&str> = rest.split_whitespace().collect();
            if (1..=MAX_REMARK_WORDS).contains(&self.words)
                && let Some(first) = words.windows(self.words).position(|window| text_checksum(window) == self.text)
            {
                words.drain(first..first + self.words);
            }
            *comment = words.join(" ");
        }
    }
}

/// The tag by which an export of drills is known to be unchanged. Line ends may have been changed on the way.
pub(crate) fn checksum_tag(text: &str) -> String {
    format!("[Checksum \"{:06x}\"]", text_checksum(&text.split_whitespace().collect::<Vec<_>>()))
}

fn text_checksum(words: &[&str]) -> u32 {
    checksum(words.iter().flat_map(|word| word.bytes().chain([b' '])).map(u64::from))
}

fn line_checksum(moves: &[Move]) -> u32 {
    checksum(moves.iter().map(|mv| mv.bits().into()))
}

/// 24 bits, and 0 for nothing.
fn checksum(values: impl Iterator<Item = u64>) -> u32 {
    (Key::hash(0, values) >> 40) as u32
}
