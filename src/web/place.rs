//! How the page names a node of its record, and the way of a cursor there.

use serde::{Deserialize, Serialize};

use crate::record::Cursor;

/// A view repeats them for each branch that it offers.
const MOST_FORKS: usize = 500;

/// Where a line leaves the first child: the depth of the node, and which of its siblings it is.
pub type Fork = (usize, usize);

/// A line of a record, and a node on it. The default is the end of the game.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// Those beyond `at` count for nothing, so stepping back out of a variation returns to the game.
    pub forks: Vec<Fork>,
    /// The root is 0. Without a number, the last node.
    pub at: Option<usize>,
}

impl Place {
    pub fn of(cursor: &Cursor) -> Place {
        let sibling =
            |step: &[_]| cursor.tree().children(step[0]).position(|child| child == step[1]).unwrap_or(0);
        let forks = (1..).zip(cursor.path().windows(2).map(sibling)).filter(|&(_, sibling)| sibling > 0);
        Place { forks: forks.collect(), at: Some(cursor.path().len() - 1) }
    }

    /// Takes a cursor here from the end of the game.
    pub fn go_to(&self, cursor: &mut Cursor) -> Result<(), String> {
        let last = self.at.unwrap_or(usize::MAX);
        let forks: Vec<&Fork> =
            self.forks.iter().filter(|&&(depth, sibling)| sibling > 0 && depth <= last).collect();
        if forks.len() > MOST_FORKS {
            return Err(format!("The page follows variations up to {MOST_FORKS} deep."));
        }
        let shared = forks.first().map_or(last.saturating_add(1), |fork| fork.0);
        cursor.retreat_to(shared.clamp(1, cursor.path().len()));
        let mut forks = forks.into_iter().peekable();
        while cursor.path().len() <= last {
            let sibling = forks.peek().filter(|fork| fork.0 == cursor.path().len()).map(|fork| fork.1);
            if !cursor
                .forward(sibling.unwrap_or(0))
                .map_err(|cause| format!("In this variation, {cause}."))?
            {
                break;
            }
            forks.next_if(|_| sibling.is_some());
        }
        cursor.leave_stop();
        forks.next().map_or(Ok(()), |_| Err("The record has no such variation.".into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::HouseRules;

    fn stones(forks: &[Fork], at: Option<usize>) -> Option<String> {
        let nested = b"(;SZ[9];B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee](;B[ff])(;B[gg];W[hh]))(;W[ii]))";
        let mut cursor = HouseRules::default().open(nested, None).unwrap();
        Place { forks: forks.into(), at }.go_to(&mut cursor).ok()?;
        assert!(forks.starts_with(&Place::of(&cursor).forks));
        Some(crate::notation::moves(cursor.game().size(), cursor.game().moves().map(|(_, mv)| mv)))
    }

    #[test]
    fn any_line_is_followed_and_one_that_is_not_there_is_refused() {
        assert_eq!(stones(&[], None).unwrap(), "A9 B8 C7");
        assert_eq!(stones(&[(2, 1), (3, 1)], None).unwrap(), "A9 E5 G3 H2");
        assert_eq!(stones(&[(2, 1), (3, 1)], Some(2)).unwrap(), "A9 E5");
        for missing in [&[(2, 3)][..], &[(0, 1)], &[(9, 1)], &[(3, 1), (2, 1)]] {
            assert_eq!(stones(missing, None), None, "{missing:?}");
        }
    }
}
