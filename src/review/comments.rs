//! Reads a review back from the comments of a record that holds no findings, as those of release 0.1 do not.

use super::annotate::{CREDIT, GLANCE, PARTIAL, RECEIPT, START, WHOLE_NODE};
use super::plan::DEEPEST;
use super::position_eval::{Ending, Evals, PositionEval};
use crate::go::{Color, Game, Move, Size};
use crate::record::{GameTree, Node, NodeId};

/// What a review wrote in one node. Its receipts repeat its comment, whatever has become of that.
struct Remarks<'a> {
    node: &'a Node,
    receipts: Vec<String>,
}

impl Remarks<'_> {
    fn of(node: &Node) -> Remarks<'_> {
        Remarks { node, receipts: node.texts(RECEIPT).map(|text| text.plain()).collect() }
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.receipts.iter().filter_map(|receipt| receipt.strip_prefix("C:"))
    }

    /// What stands between two phrases of a line.
    fn between(&self, before: &str, after: &str) -> Option<&str> {
        self.lines().find_map(|line| Some(line.split_once(before)?.1.rsplit_once(after)?.0))
    }

    /// A property's value, unless another program wrote it.
    fn own(&self, name: &str) -> Option<String> {
        let is_own = self.receipts.iter().any(|receipt| receipt == name);
        self.node.texts(name).next().filter(|_| is_own).map(|text| text.plain())
    }

    /// Black's lead and win rate after the move.
    fn figures(&self) -> Option<(f32, f32)> {
        let (lead, _) = self.lines().find_map(|line| line.split_once(", and Black wins "))?;
        let lead = points(self.own("SBKS").as_deref().unwrap_or(lead));
        let percent: f32 = self.between("Black wins ", "%")?.parse().ok()?;
        (0.0..=100.0).contains(&percent).then_some((lead, percent / 100.0))
    }

    /// What should follow the move.
    fn sequel(&self, size: Size) -> Option<Vec<Move>> {
        let analysis = self.own("LZ")?;
        analysis.split_once(" pv ")?.1.split(' ').map(|vertex| size.parse_vertex(vertex).ok()).collect()
    }
}

/// Black's lead, from a number or from the way in which a comment spells it.
fn points(lead: &str) -> f32 {
    let number = lead.replace("B+", "").replace("W+", "-").parse::<f32>().ok();
    number.filter(|lead| lead.is_finite()).unwrap_or(0.0)
}

/// The evaluations that give the record's review again, and the name of what made them.
pub fn evals_in(tree: &GameTree, game: &Game) -> Option<(Evals, String)> {
    let summary = Remarks::of(tree.node(GameTree::ROOT));
    let network = summary.between(CREDIT, ".")?.into();
    let glance: u32 = summary.between(GLANCE, ".").and_then(|visits| visits.parse().ok()).unwrap_or(0);
    let is_partial = summary.lines().any(|line| line.starts_with(PARTIAL));
    let effort = if is_partial { 1 } else { DEEPEST };
    let eval = |lead: f32, win_rate: f32, line: Vec<Move>| PositionEval {
        effort,
        visits: glance.saturating_mul(effort),
        lead,
        win_rate,
        line,
        best_moves: Vec::new(),
        ending: if is_partial { Ending::Unchecked } else { Ending::Open },
        explanation: None,
    };

    let mut evals = Evals::new();
    let mut start = summary.between(START, ".").map(points);
    let line: Vec<NodeId> = tree.main_line().collect();
    let mut events = usize::from(tree.node(GameTree::ROOT).event().is_some());
    for step in line.windows(2).filter(|step| tree.node(step[1]).event().is_some()) {
        events += 1;
        let remarks = Remarks::of(tree.node(step[1]));
        let Some(((color, mv), (lead, win_rate))) = remarks.node.mv().zip(remarks.figures()) else {
            continue;
        };
        let loss = remarks.between("It loses ", " points").and_then(|loss| loss.parse::<f32>().ok());
        let better =
            remarks.between("points; ", " was").and_then(|vertex| game.size().parse_vertex(vertex).ok());
        let known_loss = loss.filter(|loss| loss.is_finite()).unwrap_or(0.0);
        let lead_before = start.take().unwrap_or(lead + color.sign() * known_loss);
        let before = evals.entry((events - 1, color)).or_insert(eval(lead_before, win_rate, vec![mv]));
        if let Some(better) = better.filter(|&better| better != before.line[0]) {
            before.line = variation(tree, step[0], (color, better)).unwrap_or(vec![better]);
        }
        // A pass was judged by a count, which the leads need not show.
        if remarks.between("Hoshi: ", ".") == Some("best") || mv == Move::Pass && loss.is_none() {
            before.best_moves.push(mv);
        }
        let sequel = remarks.sequel(game.size()).unwrap_or(vec![Move::Pass]);
        evals.insert((events, !color), eval(lead, win_rate, sequel));
    }
    (!evals.is_empty()).then_some((evals, network))
}

/// The review's own line that starts with this move.
fn variation(tree: &GameTree, parent: NodeId, first: (Color, Move)) -> Option<Vec<Move>> {
    let is_own = |id: &NodeId| tree.node(*id).texts(RECEIPT).any(|text| text.plain() == WHOLE_NODE);
    let start = tree.children(parent).filter(is_own).find(|&id| tree.node(id).mv() == Some(first))?;
    tree.line_from(start).take_while(is_own).map(|id| Some(tree.node(id).mv()?.1)).collect()
}
