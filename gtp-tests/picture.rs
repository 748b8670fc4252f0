//! Positions drawn as text, in any of the eight orientations.

const COLUMNS: &[u8] = b"ABCDEFGHJKLMNOPQRST";

/// Rows from the top, with `X` for Black, `O` for White and `*` for each right move.
pub struct Picture<'a>(pub &'a str);

impl Picture<'_> {
    pub fn vertices(&self, mark: char, symmetry: usize) -> Vec<String> {
        let last = self.0.split_whitespace().count() - 1;
        let mirror = |line: usize, flag: usize| if symmetry & flag != 0 { last - line } else { line };
        let vertex = |(x, y)| {
            let x = mirror(x, 1);
            let y = mirror(last - y, 2);
            let (x, y) = if symmetry & 4 != 0 { (y, x) } else { (x, y) };
            format!("{}{}", COLUMNS[x] as char, y + 1)
        };
        let rows = self.0.split_whitespace().enumerate();
        rows.flat_map(|(y, row)| row.match_indices(mark).map(move |(x, _)| (x, y))).map(vertex).collect()
    }

    pub fn set_up(&self, symmetry: usize) -> String {
        let stones =
            |mark, color| self.vertices(mark, symmetry).into_iter().map(move |it| format!("{color} {it}"));
        let stones: Vec<String> = stones('X', 'b').chain(stones('O', 'w')).collect();
        format!("boardsize {};gogui-setup {}", self.0.split_whitespace().count(), stones.join(" "))
    }
}
