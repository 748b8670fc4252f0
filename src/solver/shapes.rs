//! Shapes for a beginner to practise on, the easiest first.
//!
//! In `shapes.txt` each has a line with its name, its outcome and a move that works, and then the lower left corner of a
//! 9x9 board. Black is to play.

const LINES: usize = 9;
const GRADES: [&str; 3] = ["First steps", "Eye shapes", "Reading"];
const SHAPES_IN_A_GRADE: usize = 10;

pub struct Shape {
    pub name: &'static str,
    pub grade: &'static str,
    pub sgf: String,
}

fn entries() -> impl Iterator<Item = (Shape, &'static str)> {
    let entry = |(index, text): (usize, &'static str)| {
        let (heading, picture) = text.split_once('\n')?;
        let (name, answer) = heading.split_once(": ")?;
        let stones = |mark: char| -> String {
            let rows = picture.lines().rev().zip((0..LINES).rev());
            let places =
                rows.flat_map(|(text, row)| text.match_indices(mark).map(move |(column, _)| [column, row]));
            places
                .map(|place| {
                    format!("[{}]", String::from_iter(place.map(|line| char::from(b'a' + line as u8))))
                })
                .collect()
        };
        let sgf = format!("(;SZ[{LINES}]PL[B]AB{}AW{})", stones('X'), stones('O'));
        Some((Shape { name, grade: GRADES[(index / SHAPES_IN_A_GRADE).min(GRADES.len() - 1)], sgf }, answer))
    };
    include_str!("shapes.txt").split("\n\n").enumerate().filter_map(entry)
}

pub fn shapes() -> impl Iterator<Item = Shape> {
    entries().map(|entry| entry.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::tests::solve_record;

    #[test]
    fn each_shape_has_its_answer_proved() {
        assert!(entries().count() >= 30);
        for (shape, answer) in entries() {
            let (size, solutions) = solve_record(&shape.sgf);
            let solution = &solutions[0];
            let found: Vec<String> = solution
                .moves
                .iter()
                .map(|&mv| format!("{} {}", solution.outcome, size.vertex(mv)))
                .collect();
            assert!(solution.is_proved && found.iter().any(|it| it == answer), "{}: {found:?}", shape.name);
        }
    }
}
