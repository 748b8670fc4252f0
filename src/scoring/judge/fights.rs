//! The second look at doubtful chains: which fights are read or searched, and how far that is believed.

use rayon::prelude::*;

use super::chain::{CLEAR, Chain, UNSURE_WITHIN, prospects, stones_where};
use super::evidence::Ownership;
use crate::go::{Board, ByColor, Color, PointSet, life};
use crate::tactics::{Fight, Status};

/// The weight of a search, against the opinion.
const SEARCH_SHARE: f32 = 0.4;
/// What bounds a fight, and the most empty points that it may then have. The second bound is tried
/// if the first leaves it too large.
const WALLS_FROM: [(f32, usize); 2] = [(CLEAR, 10), (0.4, 16)];
/// Captured, or not, three times out of four.
const FIRM: f32 = 0.5;
/// These bound the time that a position full of fights can take. Each is read briefly, and those
/// that stay open share what is left.
const MOST_READINGS: usize = 16;
const BRIEF_READING: usize = 2_000;
const LONGEST_READING: usize = 50_000;

/// The stones that bound a fight: those with prospects of `least` or better, outside `seki`.
fn walls(chains: &[Chain], least: f32, seki: PointSet) -> PointSet {
    stones_where(chains, |chain| chain.prospects >= least) - seki
}

/// Reads the statuses of doubtful chains, the largest first.
pub fn read_fights(board: &Board, chains: &mut [Chain], seki: PointSet, moves: usize) {
    let walls = WALLS_FROM.map(|(least, most)| (walls(chains, least, seki), most));
    let proved = life::pass_alive(board, Color::Black, false) | life::pass_alive(board, Color::White, false);
    let mut doubtful: Vec<&mut Chain> = chains.iter_mut().filter(|chain| chain.is_doubtful(seki)).collect();
    doubtful.sort_by_key(|chain| std::cmp::Reverse(chain.stones.len()));
    let with_fight = doubtful.into_iter().filter_map(|chain| {
        let stone = chain.stones.first()?;
        let fight = walls.iter().find_map(|&(walls, most)| {
            Fight::around(board, stone, walls - chain.stones, proved)
                .filter(|fight| fight.empty_points(board) <= most)
        });
        Some((chain, fight?))
    });
    let mut fights: Vec<(&mut Chain, Fight)> = with_fight.take(MOST_READINGS).collect();
    let read = |fights: &mut [(&mut Chain, Fight)], budget| {
        fights.par_iter_mut().for_each(|(chain, fight)| chain.status = Some(fight.status(board, budget)));
    };
    read(&mut fights, BRIEF_READING);
    fights.retain(|(chain, _)| matches!(chain.status, Some(Status::Unknown | Status::Savable)));
    let share = moves / fights.len().max(1);
    read(&mut fights, share.clamp(BRIEF_READING, LONGEST_READING));
}

/// Mixes a search's view into the prospects of the chains that opinion and reading have not settled.
/// A fight that goes to whoever starts it leaves the opinion as it was.
pub fn search_open_fights(
    board: &Board,
    chains: &mut [Chain],
    seki: PointSet,
    search: impl Fn(PointSet) -> Ownership,
) {
    let is_open =
        |chain: &Chain| chain.is_unclear(seki) && !matches!(chain.status, Some(Status::Lives | Status::Dies));
    let open = stones_where(chains, is_open);
    if open.is_empty() {
        return;
    }
    let ownership = search(open.flood_into(PointSet::all(board.size()) - walls(chains, CLEAR, seki)));
    for chain in chains.iter_mut().filter(|chain| is_open(chain)) {
        let searched = prospects(chain.color, chain.stones, &ownership);
        if searched.abs() > FIRM {
            // That a chain could live leaves it in doubt: the players may still take it for an intruder.
            let most = chain.prospects.max(0.0);
            chain.prospects = most.min(chain.prospects + SEARCH_SHARE * (searched - chain.prospects));
        }
    }
}

/// Reading has no ko threats and stops at the walls, so it overturns a seki but no firm opinion.
/// Nor have players who pass agreed that a group is dead which one move would save.
pub fn heed_readings(board: &Board, chains: &mut [Chain], seki: PointSet) {
    let has_hope = |chain: &Chain| chain.prospects > -UNSURE_WITHIN;
    let lifelines = ByColor::from_fn(|color| {
        let is_savable = |chain: &Chain| matches!(chain.status, Some(Status::Savable | Status::Unsettled));
        let groups = stones_where(chains, |chain| {
            chain.color == color && chain.is_group() && is_savable(chain) && has_hope(chain)
        });
        groups.grown() & board.empty_points()
    });
    for chain in chains {
        chain.prospects = match chain.status {
            Some(Status::Lives) if chain.is_group() || chain.prospects > -FIRM => 1.0,
            Some(Status::Dies)
                if chain.stones.overlaps(seki) || chain.is_group() && chain.prospects < 0.0 =>
            {
                -1.0
            }
            Some(Status::Lives | Status::Dies) | None => chain.prospects,
            _ if has_hope(chain) && chain.stones.grown().overlaps(lifelines[chain.color]) => {
                chain.prospects.max(0.0)
            }
            _ => chain.prospects,
        };
    }
}
