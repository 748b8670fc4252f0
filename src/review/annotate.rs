//! Writes a review into a record's tree, in place of an earlier one.
//!
//! Each node lists what a review added to it in a property of its own, as `NAME` or `NAME:value`,
//! so that the next review takes out just that, and nothing that somebody has written or changed.

use std::collections::HashSet;

use super::findings::{Finding, Keys};
use super::grading::{Assessment, Grade, ReviewedMove};
use super::lessons::Lesson;
use super::verdict::{Review, accuracy};
use crate::go::{Color, Game, Move, Point, PointSet, Size};
use crate::notation::{self, lead};
use crate::record::{GameTree, Markup, Node, NodeId, Property, Text};

pub const RECEIPT: &str = "HOSHI";
/// The receipt of a node that is all the review's.
pub const WHOLE_NODE: &str = "line";
/// How the receipts start that hold a finding, and the checksum of the settings.
pub const FINDING: &str = "found:";
pub const SETTINGS: &str = "settings:";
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
            tree.retain_children(id, |tree, child| {
                child == next || !is_untouched_line(tree, child, self.size)
            });
        }
        for &id in &main_line {
            take_out_review(tree.node_mut(id), self.size);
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
                add_line(tree, step[0], mv.color, &assessment.line);
            }
            if let Some(lesson) =
                self.lessons.iter().find(|lesson| lesson.number == mv.number && self.is_graded)
            {
                self.add_lesson(tree, [step[0], step[1]], lesson);
            }
        }
        self.add_findings(tree, game, &main_line);
    }

    /// The punishment is a variation of its own, which starts with the mistake.
    fn add_lesson(&self, tree: &mut GameTree, [parent, id]: [NodeId; 2], lesson: &Lesson) {
        let node = tree.node_mut(id);
        let lines: Vec<String> =
            [format!("Lesson: {}", lesson.text())].into_iter().chain(lesson.sequel()).collect();
        add_comment(node, &lines);
        let is_marked = |point: Point| {
            node.properties
                .iter()
                .any(|it| matches!(it, Property::Markup(_, points) if points.contains(point)))
        };
        let stones: PointSet = lesson.stones.iter().filter(|&stone| !is_marked(stone)).collect();
        if !stones.is_empty() {
            node.properties.push(Property::Markup(Markup::Triangle, stones.into()));
        }
        for stone in stones.iter() {
            node.add(RECEIPT, &triangle_receipt(self.size, stone));
        }
        if !lesson.punishment.is_empty() {
            let first = add_line(tree, parent, lesson.color, &lesson.refutation());
            add_comment(tree.node_mut(first), &[format!("The punishment. {}", lesson.sentences[0])]);
        }
    }

    /// Each in the node of its position.
    fn add_findings(&self, tree: &mut GameTree, game: &Game, main_line: &[NodeId]) {
        let keys = Keys::of(game);
        let with_events = main_line.iter().copied().filter(|&id| tree.node(id).event().is_some());
        let nodes: Vec<NodeId> = [GameTree::ROOT].into_iter().chain(with_events).collect();
        for (&position, eval) in &self.evals {
            let finding =
                serde_json::to_string(&Finding::new(&keys, position, eval)).expect("it is plain data");
            let id = nodes.get(position.0).copied().unwrap_or(GameTree::ROOT);
            tree.node_mut(id).add(RECEIPT, &format!("{FINDING}{finding}"));
        }
        if let Some(settings) = self.settings {
            tree.node_mut(GameTree::ROOT).add(RECEIPT, &format!("{SETTINGS}{settings:08x}"));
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
        if !self.is_graded {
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
        let numbers: Vec<String> = self.lessons.iter().map(|lesson| lesson.number.to_string()).collect();
        if !numbers.is_empty() {
            lines.push(format!("Lessons are at these moves: {}.", numbers.join(", ")));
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

fn triangle_receipt(size: Size, stone: Point) -> String {
    format!("TR:{}", size.vertex(Move::Play(stone)))
}

fn is_untouched_line(tree: &GameTree, first: NodeId, size: Size) -> bool {
    tree.subtree(first).all(|id| {
        let mut node = tree.node(id).clone();
        let is_own = node.texts(RECEIPT).any(|receipt| receipt.plain() == WHOLE_NODE);
        take_out_review(&mut node, size);
        is_own && node.properties.is_empty()
    })
}

fn take_out_review(node: &mut Node, size: Size) {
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
        Property::Markup(Markup::Triangle, points) => {
            **points =
                points.iter().filter(|&point| !receipts.contains(&triangle_receipt(size, point))).collect();
            !points.is_empty()
        }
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

/// Returns its first node.
fn add_line(tree: &mut GameTree, parent: NodeId, first: Color, line: &[Move]) -> NodeId {
    let nodes = tree.add_line(parent, first, line);
    for &id in &nodes {
        tree.node_mut(id).add(RECEIPT, WHOLE_NODE);
    }
    nodes[0]
}
