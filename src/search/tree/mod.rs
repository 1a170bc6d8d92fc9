//! Inside the tree: fail-soft negamax with principal variation search (PVS).
//!
//! `node` is the outline, whose steps are in `prune`, `move_loop`, `learn` and `quiescence`. `picker` orders moves by
//! `history` and the policy head, and `hopeless` skips some. `corrections` amends the evaluation. `siege` says when not
//! to trust the margins, `cycle` when a move could repeat a position, and `worker` is one thread's place in the tree.

mod captures;
mod corrections;
mod cycle;
mod history;
mod hopeless;
mod learn;
mod move_loop;
mod node;
mod picker;
mod prune;
mod quiescence;
mod siege;
mod worker;

pub(super) use captures::play_out;
pub(super) use corrections::Corrections;
pub(super) use move_loop::BestSoFar;
pub(super) use node::{Node, Pv, Query};
pub(super) use picker::MovePicker;
pub(super) use worker::{Job, ThreadData, Worker};
