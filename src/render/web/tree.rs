//! A game with its variations.

use serde::Serialize;

use super::position::{GameView, MoveView};
use crate::{
    chess::{Game, Move},
    pgn::{Tags, Variation},
};

const KEPT_TAGS: [&str; 8] = ["Event", "Site", "Date", "Round", "White", "Black", "WhiteElo", "BlackElo"];

#[derive(Serialize)]
pub(crate) struct TreeView {
    start: GameView,
    preface: String,
    /// Each comes after its parent, and a main move before those that could have been played instead.
    nodes: Vec<TreeNode>,
    /// The node to show. Here and as a parent, `None` is the start.
    current: Option<usize>,
    /// What could not be read of the text that it is from.
    pub(crate) flaw: Option<String>,
    tags: Vec<(String, String)>,
}

#[derive(Serialize)]
struct TreeNode {
    parent: Option<usize>,
    r#move: MoveView,
    nags: Vec<u8>,
    comment: String,
    #[serde(skip)]
    mv: Move,
}

impl TreeView {
    /// It shows the end of the `path`, which is added if the `tree` lacks it.
    pub(crate) fn new(start: &Game, tree: &Variation, path: &[Move]) -> Self {
        let preface = tree.preface.join(" ");
        let mut view = Self {
            start: GameView::of(start),
            preface,
            nodes: Vec::new(),
            current: None,
            flaw: None,
            tags: Vec::new(),
        };
        view.add(start.clone(), None, tree);
        let mut game = start.clone();
        for &mv in path {
            let later = view.current.map_or(0, |index| index + 1)..view.nodes.len();
            let known =
                later.into_iter().find(|&index| (view.nodes[index].parent, view.nodes[index].mv) == (view.current, mv));
            view.current = Some(known.unwrap_or_else(|| view.push(&game, view.current, mv)));
            game.push(mv);
        }
        view
    }

    /// With those that stay true whatever moves are added.
    pub(crate) fn with_tags(self, tags: &Tags) -> Self {
        let known = KEPT_TAGS.into_iter().filter_map(|name| Some((name.into(), tags.known(name)?.into())));
        Self { tags: known.collect(), ..self }
    }

    /// A variation ends at a null move, which no board can show.
    fn add(&mut self, mut game: Game, mut parent: Option<usize>, line: &Variation) {
        for (node, mv) in line.nodes.iter().map_while(|node| Some((node, node.mv?))) {
            let index = self.push(&game, parent, mv);
            (self.nodes[index].nags, self.nodes[index].comment) = (node.nags.clone(), node.prose());
            node.variations().for_each(|variation| self.add(game.clone(), parent, variation));
            parent = Some(index);
            game.push(mv);
        }
    }

    fn push(&mut self, game: &Game, parent: Option<usize>, mv: Move) -> usize {
        self.nodes.push(TreeNode {
            parent,
            r#move: MoveView::new(game, mv),
            nags: Vec::new(),
            comment: String::new(),
            mv,
        });
        self.nodes.len() - 1
    }
}
