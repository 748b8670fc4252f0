//! Writes a review into a record's tree, in place of an earlier one.
//!
//! Each node lists what a review added to it in a property of its own, as `NAME` or `NAME:value`,
//! so that the next review takes out just that, and nothing that somebody has written or changed.

use std::collections::HashSet;

use super::grading::{Assessment, Grade, Review, ReviewedMove, accuracy};
use crate::go::{Color, Event, Game};
use crate::notation::{self, lead};
use crate::record::{GameTree, Node, NodeId, Property, Text};

pub const RECEIPT: &str = "HOSHI";
/// The receipt of a node that is all the review's.
pub const WHOLE_NODE: &str = "line";
/// How some lines of the summary start.
pub const CREDIT: &str = "Reviewed by Hoshi with ";
pub const GLANCE: &str = "Visits for each position: ";
pub const START: &str = "Black's lead at the start: ";
pub const PARTIAL: &str = "This review is partial. It is ";
/// SGF allows a move only one of these.
const MOVE_MARKS: [&str; 4] = ["BM", "DO", "IT", "TE"];

impl Review {
    /// Adds comments, marks and the better lines to the record whose main line is `game`, the one that was
    /// reviewed. What an earlier review added is taken out.
    pub fn annotate(&self, tree: &mut GameTree, game: &Game) {
        let main_line: Vec<NodeId> = tree.main_line().collect();
        for (&id, &next) in main_line.iter().zip(main_line.iter().skip(1)) {
            tree.retain_children(id, |tree, child| child == next || !is_untouched_line(tree, child));
        }
        for &id in &main_line {
            take_out_review(tree.node_mut(id));
        }
        let summary = self.summary(tree, game);
        add_comment(tree.node_mut(GameTree::ROOT), &summary);

        let steps: Vec<&[NodeId]> =
            main_line.windows(2).filter(|step| tree.node(step[1]).mv().is_some()).collect();
        for (step, mv) in steps.into_iter().zip(&self.moves) {
            let Some(assessment) = &mv.assessment else { continue };
            self.add_remarks(tree.node_mut(step[1]), mv, assessment);
            let better = Some((mv.color, assessment.line[0]));
            if assessment.grade >= Grade::Mistake
                && tree.children(step[0]).all(|other| tree.node(other).mv() != better)
            {
                add_line(tree, step[0], mv.color, assessment);
            }
        }
    }

    fn summary(&self, tree: &GameTree, game: &Game) -> Vec<String> {
        let mut lines = vec![format!("{CREDIT}{}.", self.network)];
        lines.extend((self.visits > 0).then(|| format!("{GLANCE}{}.", self.visits)));
        let start = self.moves.iter().find_map(|mv| {
            mv.assessment.as_ref().map(|assessment| mv.lead() + mv.color.sign() * assessment.loss)
        });
        lines.extend(start.map(|start| format!("{START}{start:.2}.")));
        lines.extend(tree.notes(game));
        lines.extend(tree.warnings().iter().map(|warning| format!("A doubt about the record: {warning}.")));
        if self.progress < 1.0 {
            lines.push(format!(
                "{PARTIAL}{:.0}% done, so its verdicts may be wrong.",
                (100.0 * self.progress).floor()
            ));
            return lines;
        }
        lines.extend(self.outcome.map(|outcome| format!("Hoshi counts {outcome}.")));
        for color in Color::BOTH {
            let loss = self.mean_losses(color)[0];
            lines.extend(
                loss.map(|loss| format!("{color}: accuracy {:.0}%, mean loss {loss:.1}.", accuracy(loss))),
            );
        }
        let worst: Vec<String> =
            self.worst(&Color::BOTH).iter().map(|(mv, _)| mv.number.to_string()).collect();
        if !worst.is_empty() {
            lines.push(format!("Worst moves: {}.", worst.join(", ")));
        }
        lines
    }

    fn add_remarks(&self, node: &mut Node, mv: &ReviewedMove, assessment: &Assessment) {
        let Assessment { grade, loss, .. } = *assessment;
        let mut receipts = Vec::new();
        let marks = [(Grade::Inaccuracy, "DO", ""), (Grade::Mistake, "BM", "1"), (Grade::Blunder, "BM", "2")];
        let is_marked = MOVE_MARKS.iter().any(|name| node.has(name));
        if let Some((_, name, value)) = marks.into_iter().find(|row| row.0 == grade && !is_marked) {
            node.add(name, value);
            receipts.push(format!("{name}:{value}"));
        }
        let percent = 100.0 * mv.win_rate();
        for (name, value) in [
            ("SBKV", format!("{percent:.2}")),
            ("SBKS", format!("{:.2}", mv.lead())),
            ("LZ", self.for_lizzie(mv)),
        ] {
            if !node.has(name) {
                node.add(name, &value);
                receipts.push(name.into());
            }
        }
        for receipt in receipts {
            node.add(RECEIPT, &receipt);
        }
        let cost =
            format!(" It loses {loss:.1} points; {} was better.", self.size.vertex(assessment.line[0]));
        let verdict = format!("Hoshi: {grade}.{}", if grade > Grade::Good { &cost } else { "" });
        add_comment(node, &[verdict, format!("{}, and Black wins {percent:.0}%.", lead(mv.lead()))]);
    }

    /// Sabaki's graphs are of Black's figures. Lizzie's start with the mover's and go on with the opponent's.
    fn for_lizzie(&self, mv: &ReviewedMove) -> String {
        let for_mover = 50.0 + mv.color.sign() * (100.0 * mv.win_rate() - 50.0);
        format!(
            "0.7.4 {for_mover:.1} {0}\nmove {1} visits {0} winrate {2:.0} prior 0 scoreMean {3:.2} pv {4}",
            mv.after.visits,
            self.size.vertex(mv.after.line[0]),
            100.0 * (100.0 - for_mover),
            -mv.color.sign() * mv.lead(),
            notation::moves(self.size, mv.after.line.iter().copied()),
        )
    }
}

fn is_untouched_line(tree: &GameTree, first: NodeId) -> bool {
    let receipt = [Property::Text(RECEIPT.into(), Text::new(WHOLE_NODE))];
    tree.subtree(first).all(|id| tree.node(id).properties == receipt)
}

fn take_out_review(node: &mut Node) {
    let receipts: HashSet<String> = node.texts(RECEIPT).map(Text::plain).collect();
    if receipts.is_empty() {
        return;
    }
    let is_added =
        |name: &str, text: &str| receipts.contains(name) || receipts.contains(&format!("{name}:{text}"));
    node.remove(&[RECEIPT]);
    node.properties.retain_mut(|property| match property {
        Property::Text(name, text) if **name == *"C" => {
            let whole = text.plain();
            let own = whole.lines().filter(|line| !is_added(name, line)).collect::<Vec<_>>().join("\n");
            *text = Text::new(own.trim_matches('\n'));
            *text != Text::default()
        }
        Property::Text(name, text) => !is_added(name, &text.plain()),
        _ => true,
    });
}

/// Puts the lines after any comment that is there.
fn add_comment(node: &mut Node, lines: &[String]) {
    let ours = Text::new(&lines.join("\n"));
    let comment = Text::paragraphs(node.texts("C").chain([&ours]));
    node.remove(&["C"]);
    let place = node.properties.iter().position(|property| property.is_named(&[RECEIPT]));
    node.properties.insert(place.unwrap_or(node.properties.len()), Property::Text("C".into(), comment));
    for line in lines {
        node.add(RECEIPT, &format!("C:{line}"));
    }
}

fn add_line(tree: &mut GameTree, mut parent: NodeId, mut mover: Color, assessment: &Assessment) {
    for &mv in &assessment.line {
        let mut node = Node::from(Event::Move(mover, mv));
        node.add(RECEIPT, WHOLE_NODE);
        parent = tree.add_child(parent, node);
        mover = !mover;
    }
}
