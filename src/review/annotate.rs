//! Writes a review into a record's tree, in place of an earlier one.
//!
//! Each node lists what a review added to it in a property of its own, as `NAME` or `NAME:value`,
//! so that the next review takes out just that, and nothing that somebody has written or changed.

use std::collections::HashSet;

use super::grading::{Grade, Review, ReviewedMove, accuracy};
use super::report::lead;
use crate::go::Color;
use crate::notation;
use crate::record::text::{escape, unescape};
use crate::record::tree::{Node, Tree, Variation};
use crate::record::{Record, move_node};

const RECEIPT: &str = "HOSHI";
/// The receipt of a node that is all the review's.
const WHOLE_NODE: &str = "line";
/// SGF allows a move only one of these.
const MOVE_MARKS: [&str; 4] = ["BM", "DO", "IT", "TE"];

pub fn annotated(record: &Record, review: &Review) -> Tree {
    let mut tree = record.source.tree.clone();
    let is_untouched = |(_, node): &(usize, Node)| {
        node.values().count() == 2 && node.values().any(|value| value == (RECEIPT, WHOLE_NODE))
    };
    for step in &mut tree.0 {
        step.node = without_review(&step.node);
        step.variations.retain(|variation| !variation.0.iter().all(is_untouched));
    }
    let root = &mut tree.0[0].node;
    *root = [("CA", "UTF-8")].into_iter().chain(root.values().filter(|value| value.0 != "CA")).collect();
    add_comment(root, &summary(review));

    let mut moves = review.moves.iter().peekable();
    for (index, (step, &end)) in tree.0.iter_mut().zip(&record.source.ends).enumerate() {
        let Some(mv) = std::iter::from_fn(|| moves.next_if(|mv| mv.event < end)).last() else { continue };
        add_remarks(&mut step.node, review, mv);
        let better = better_line(mv);
        let is_shown = step.variations.iter().any(|variation| variation.0[0].1 == better.0[0].1);
        let has_setup = ["AB", "AW", "AE"].iter().any(|name| step.node.has(name));
        if mv.grade >= Grade::Mistake && index > 0 && !is_shown && !has_setup {
            step.variations.push(better);
        }
    }
    tree
}

fn without_review(node: &Node) -> Node {
    let receipts: HashSet<String> =
        node.values().filter(|value| value.0 == RECEIPT).map(|value| unescape(value.1)).collect();
    let is_added =
        |name: &str, text: &str| receipts.contains(name) || receipts.contains(&format!("{name}:{text}"));
    let mut kept = Node::default();
    for (name, value) in node.values().filter(|value| value.0 != RECEIPT) {
        if name == "C" && !receipts.is_empty() {
            let text = unescape(value);
            let own = text.lines().filter(|line| !is_added(name, line)).collect::<Vec<_>>().join("\n");
            kept.extend(
                Some(escape(own.trim_matches('\n')))
                    .as_deref()
                    .filter(|own| !own.is_empty())
                    .map(|own| (name, own)),
            );
        } else if !is_added(name, value) {
            kept.add(name, value);
        }
    }
    kept
}

/// Puts the lines after any comment that is there.
fn add_comment(node: &mut Node, lines: &[String]) {
    let ours = escape(&lines.join("\n"));
    let comments = node.values().filter(|value| value.0 == "C" && !value.1.is_empty()).map(|value| value.1);
    let comment = comments.chain([&*ours]).collect::<Vec<_>>().join("\n\n");
    let others = node.values().filter(|value| value.0 != "C" && value.0 != RECEIPT);
    let mut new: Node =
        others.chain([("C", &*comment)]).chain(node.values().filter(|value| value.0 == RECEIPT)).collect();
    for line in lines {
        new.add(RECEIPT, &escape(&format!("C:{line}")));
    }
    *node = new;
}

fn summary(review: &Review) -> Vec<String> {
    let mut lines = vec![format!("Reviewed by Hoshi with {}.", review.network)];
    for color in Color::BOTH {
        let loss = review.mean_losses(color)[0];
        lines.extend(
            loss.map(|loss| format!("{color}: accuracy {:.0}%, mean loss {loss:.1}.", accuracy(loss))),
        );
    }
    let worst: Vec<String> = review.worst().iter().map(|mv| mv.number.to_string()).collect();
    lines.extend((!worst.is_empty()).then(|| format!("Worst moves: {}.", worst.join(", "))));
    lines
}

fn add_remarks(node: &mut Node, review: &Review, mv: &ReviewedMove) {
    let ReviewedMove { color, grade, loss, ref after, .. } = *mv;
    let vertex = |mv| notation::vertex(review.size, mv);
    let mark = [(Grade::Inaccuracy, "DO", ""), (Grade::Mistake, "BM", "1"), (Grade::Blunder, "BM", "2")];
    let mark = mark.into_iter().find(|row| row.0 == grade && !MOVE_MARKS.iter().any(|name| node.has(name)));
    let mut receipts = Node::default();
    if let Some((_, name, value)) = mark {
        node.add(name, value);
        receipts.add(RECEIPT, &format!("{name}:{value}"));
    }
    // Sabaki's graphs are of Black's figures. Lizzie's start with the mover's and go on with the opponent's.
    let percent = 100.0 * after.win_rate;
    let for_mover = 50.0 + color.sign() * (100.0 * after.win_rate - 50.0);
    let lizzie = format!(
        "0.7.4 {for_mover:.1} {0}\nmove {1} visits {0} winrate {2:.0} prior 0 scoreMean {3:.2} pv {4}",
        after.visits,
        vertex(after.line[0]),
        100.0 * (100.0 - for_mover),
        -color.sign() * after.lead,
        notation::moves(review.size, after.line.iter().copied()),
    );
    for (name, value) in
        [("SBKV", format!("{percent:.2}")), ("SBKS", format!("{:.2}", after.lead)), ("LZ", lizzie)]
    {
        if !node.has(name) {
            node.add(name, &value);
            receipts.add(RECEIPT, name);
        }
    }
    node.extend(receipts.values());
    let cost = format!(" It loses {loss:.1} points; {} was better.", vertex(mv.best()));
    let verdict = format!("Hoshi: {grade}.{}", if grade > Grade::Good { &cost } else { "" });
    add_comment(node, &[verdict, format!("{}, and Black wins {percent:.0}%.", lead(after.lead))]);
}

fn better_line(mv: &ReviewedMove) -> Variation {
    let node = |(&next, color)| move_node(color, next).values().chain([(RECEIPT, WHOLE_NODE)]).collect();
    Variation(
        mv.before.line.iter().zip([mv.color, !mv.color].into_iter().cycle()).map(node).enumerate().collect(),
    )
}
