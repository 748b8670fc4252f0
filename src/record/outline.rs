//! A record's tree as one list, in which any line can be followed and any node can grow a branch.

use super::tree::{Node, Step, Tree, Variation};
use super::write::spell;

/// Where a line leaves the first child: the depth of the node, and which of its siblings it is.
pub type Fork = (usize, usize);

/// Nodes in the order of the file, each with its depth. So the main line comes first.
pub struct Outline(Vec<(usize, Node)>);

impl From<Tree> for Outline {
    fn from(tree: Tree) -> Outline {
        Outline(tree.nodes().map(|(depth, node)| (depth, node.clone())).collect())
    }
}

impl std::ops::Index<usize> for Outline {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.0[node].1
    }
}

impl std::ops::IndexMut<usize> for Outline {
    fn index_mut(&mut self, node: usize) -> &mut Node {
        &mut self.0[node].1
    }
}

impl Outline {
    fn descendants(&self, parent: usize) -> impl Iterator<Item = usize> {
        (parent + 1..self.0.len()).take_while(move |&node| self.0[node].0 > self.0[parent].0)
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        self.descendants(parent).filter(move |&node| self.0[node].0 == self.0[parent].0 + 1)
    }

    /// The nodes from the root to a leaf, or nothing if a fork is not there.
    pub fn line(&self, forks: &[Fork]) -> Option<Vec<usize>> {
        let mut line = vec![0];
        let mut forks = forks.iter().peekable();
        loop {
            let fork = forks.next_if(|fork| fork.0 == line.len());
            match self.children(line[line.len() - 1]).nth(fork.map_or(0, |fork| fork.1)) {
                Some(child) => line.push(child),
                None => return (fork.is_none() && forks.next().is_none()).then_some(line),
            }
        }
    }

    /// Adds a last child, and says which of the children it is.
    pub fn add_child(&mut self, parent: usize, node: Node) -> usize {
        let siblings = self.children(parent).count();
        let end = parent + 1 + self.descendants(parent).count();
        self.0.insert(end, (self.0[parent].0 + 1, node));
        siblings
    }

    /// A record of just these nodes, with no result.
    pub fn sgf_of(&self, line: &[usize]) -> String {
        let node = |&index: &usize| self[index].values().filter(|value| value.0 != "RE").collect();
        spell(&Tree(line.iter().map(|index| Step { node: node(index), variations: Vec::new() }).collect()))
    }

    pub fn sgf(&self) -> String {
        let mut steps = Vec::<Step>::new();
        let mut fork = usize::MAX;
        for (index, (depth, node)) in self.0.iter().cloned().enumerate() {
            if depth == index {
                steps.push(Step { node, variations: Vec::new() });
                continue;
            }
            if depth <= fork {
                fork = depth;
                steps[fork].variations.push(Variation::default());
            }
            steps[fork].variations.last_mut().expect("one was begun").0.push((depth - fork, node));
        }
        spell(&Tree(steps))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::Game;
    use crate::record::{read, tree_of, write};

    const NESTED: &str = "(;SZ[9];B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee](;B[ff])(;B[gg];W[hh]))(;W[ii]))";

    fn moves(outline: &Outline, forks: &[Fork]) -> Option<String> {
        Some(outline.line(forks)?[1..].iter().map(|&node| outline[node].to_string()).collect())
    }

    #[test]
    fn any_line_is_followed_and_the_record_stays_whole() {
        let record = read(NESTED.as_bytes(), None, Game::new).unwrap();
        let outline = Outline::from(tree_of(&record));
        assert_eq!(outline.sgf(), write(&record));
        assert_eq!(moves(&outline, &[]).unwrap(), "B[aa]W[bb]B[cc]");
        assert_eq!(moves(&outline, &[(2, 1), (3, 1)]).unwrap(), "B[aa]W[ee]B[gg]W[hh]");
        for missing in [&[(2, 3)][..], &[(0, 1)], &[(9, 1)], &[(3, 1), (2, 1)]] {
            assert_eq!(moves(&outline, missing), None, "{missing:?}");
        }
    }

    #[test]
    fn a_new_branch_comes_last_and_moves_no_other() {
        let mut outline = Outline::from(tree_of(&read(NESTED.as_bytes(), None, Game::new).unwrap()));
        let parent = outline.line(&[(2, 1)]).unwrap()[2];
        assert_eq!(outline.add_child(parent, [("B", "ab")].into_iter().collect()), 2);
        let saved = Outline::from(tree_of(&read(outline.sgf().as_bytes(), None, Game::new).unwrap()));
        assert_eq!(moves(&saved, &[(2, 1), (3, 2)]).unwrap(), "B[aa]W[ee]B[ab]");
        assert_eq!(moves(&saved, &[(2, 2)]).unwrap(), "B[aa]W[ii]");
    }
}
