//! Decides which stones are dead, from the stones alone.
//!
//! Pass-alive areas are proved. Playouts and the network give an opinion on the rest (`evidence`),
//! and two kinds of chain get a second look: those that stay unclear, and those that seem to be in
//! seki. Their fights are read out (`reading`) or else searched (`skirmish`), and a doubtful group
//! that spoils an otherwise finished territory is taken for a prisoner.

mod evidence;
mod moves;
mod orientation;
mod proof;
mod reading;
mod skirmish;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rayon::ThreadPool;
use rayon::prelude::*;

use crate::go::{Board, ByColor, Color, Count, Game, PointSet, life};
use crate::network::{Network, Runner, Symmetry};
use evidence::Ownership;
use moves::Instinct;
use reading::{Fate, Fight};

/// The network's weight in the opinion. On finished games, playouts are the better judge.
const NETWORK_SHARE: f32 = 0.2;
/// The weight of a search, against the opinion.
const SEARCH_SHARE: f32 = 0.4;
// Prospects run from -1 for a chain that is always captured to 1 for one that never is.
const CLEAR: f32 = 0.85;
/// What bounds a fight, and the most empty points that it may then have. The second bound is tried
/// if the first leaves it too large.
const WALLS_FROM: [(f32, usize); 2] = [(CLEAR, 10), (0.4, 16)];
/// Dead means captured two times out of three.
const DEAD_BELOW: f32 = -1.0 / 3.0;
/// Captured, or not, three times out of four.
const FIRM: f32 = 0.5;
const INTRUDER_DEAD_BELOW: f32 = 0.25;
/// Between these, and with no reading to decide it, the players should look at a chain themselves.
const UNSURE_WITHIN: f32 = 0.6;
/// These bound the time that a position full of fights can take. Each is read briefly, and those
/// that stay open share what is left.
const MOST_READINGS: usize = 16;
const BRIEF_READING: usize = 8_000;
const LONGEST_READING: usize = 200_000;
const MOVES_TO_SHARE: usize = 480_000;

#[derive(Clone, Default)]
pub struct Verdict {
    pub dead: PointSet,
    /// The stones whose fate neither opinion nor reading has settled.
    pub unsure: PointSet,
    /// From -1 for White's points to 1 for Black's.
    pub ownership: Ownership,
}

struct Chain {
    color: Color,
    stones: PointSet,
    prospects: f32,
    fate: Option<Fate>,
}

impl Chain {
    /// A stone or two can be captured in many a living shape, so reading says less about them.
    fn is_group(&self) -> bool {
        self.stones.len() > 2
    }

    fn is_doubtful(&self, seki: PointSet) -> bool {
        self.prospects.abs() < CLEAR || self.stones.overlaps(seki)
    }

    fn is_unclear(&self, seki: PointSet) -> bool {
        self.prospects.abs() < UNSURE_WITHIN || self.stones.overlaps(seki)
    }
}

fn prospects(color: Color, stones: PointSet, ownership: &Ownership) -> f32 {
    stones.iter().map(|stone| ownership[stone]).sum::<f32>() * color.sign() / stones.len() as f32
}

/// The stones that bound a fight: those with prospects of `least` or better, outside `seki`.
fn walls(chains: &[Chain], least: f32, seki: PointSet) -> PointSet {
    stones_where(chains, |chain| chain.prospects >= least) - seki
}

fn chains(board: &Board, ownership: &Ownership) -> Vec<Chain> {
    let chain =
        |color, stones| Chain { color, stones, prospects: prospects(color, stones, ownership), fate: None };
    Color::BOTH
        .into_iter()
        .flat_map(|color| board.stones(color).regions().map(move |stones| chain(color, stones)))
        .collect()
}

fn stones_where(chains: &[Chain], test: impl Fn(&Chain) -> bool) -> PointSet {
    chains.iter().filter(|chain| test(chain)).fold(PointSet::EMPTY, |all, chain| all | chain.stones)
}

impl Verdict {
    /// Those of `points` that `color` owns more surely than `least`.
    pub fn owned(&self, points: PointSet, color: Color, least: f32) -> PointSet {
        points.iter().filter(|&point| self.ownership[point] * color.sign() > least).collect()
    }
}

/// A hasty verdict, from one evaluation.
pub fn glance(game: &Game, mover: Color, network: &Arc<Network>) -> Verdict {
    let ownership =
        evidence::by_one_evaluation(&mut Runner::new(network.clone()), game, mover, Symmetry::default());
    let dead = stones_where(&chains(game.board(), &ownership), |chain| chain.prospects < DEAD_BELOW);
    Verdict { dead, unsure: PointSet::EMPTY, ownership }
}

pub fn judge(board: &Board, network: &Arc<Network>, pool: &Arc<ThreadPool>) -> Verdict {
    let look = |board: &Board, moves| pool.install(|| look(board, network, pool, moves));
    orientation::judge_once(board, |board| {
        let (verdict, fallen) = look(board, MOVES_TO_SHARE);
        if fallen.is_empty() {
            return verdict;
        }
        // A seki falls with any of its groups, so the rest is judged with those stones gone.
        let left = board.with_stones(ByColor::from_fn(|color| board.stones(color) - fallen));
        let (rest, _) = look(&left, MOVES_TO_SHARE / 4);
        Verdict { dead: rest.dead | fallen, ..rest }
    })
}

/// Also returns the doubtful groups that reading has killed.
fn look(board: &Board, network: &Arc<Network>, pool: &Arc<ThreadPool>, moves: usize) -> (Verdict, PointSet) {
    let bare = evidence::bare_game(board);
    let by_playouts = evidence::by_playouts(&bare);
    let game = evidence::evened(&bare, &by_playouts);
    let ownership = opinion(&game, by_playouts, network);
    let mut chains = chains(board, &ownership);
    let is_dead = |chain: &Chain| chain.prospects < DEAD_BELOW;
    let seki = Count::new(&game, stones_where(&chains, is_dead)).seki - stones_where(&chains, is_dead);
    read_fights(board, &mut chains, seki, &evidence::instinct(&game, network), moves);
    search_open_fights(board, &mut chains, seki, |arena| skirmish::outcome(&game, arena, network, pool));
    heed_readings(board, &mut chains, seki);

    let mut dead = stones_where(&chains, is_dead);
    dead |= intruders(board, &chains, dead);
    let unsure = stones_where(&chains, |chain| match chain.fate {
        Some(Fate::Lives) => is_dead(chain),
        Some(Fate::Dies) => chain.is_group() && !is_dead(chain),
        Some(Fate::Unsettled) => true,
        _ => chain.is_unclear(seki),
    });
    let fallen = dead & stones_where(&chains, |chain| chain.is_group() && chain.fate == Some(Fate::Dies));
    (Verdict { dead, unsure, ownership }, fallen)
}

fn opinion(game: &Game, by_playouts: Ownership, network: &Arc<Network>) -> Ownership {
    let (mut ownership, by_network) = (by_playouts, evidence::by_network(game, network));
    for point in game.size().points() {
        ownership[point] += NETWORK_SHARE * (by_network[point] - ownership[point]);
    }
    for color in Color::BOTH {
        life::pass_alive(game.board(), color, false).iter().for_each(|point| ownership[point] = color.sign());
    }
    ownership
}

/// Reads the fates of doubtful chains, the largest first.
fn read_fights(board: &Board, chains: &mut [Chain], seki: PointSet, instinct: &Instinct, moves: usize) {
    let walls = WALLS_FROM.map(|(least, most)| (walls(chains, least, seki), most));
    let proved = life::pass_alive(board, Color::Black, false) | life::pass_alive(board, Color::White, false);
    let mut doubtful: Vec<&mut Chain> = chains.iter_mut().filter(|chain| chain.is_doubtful(seki)).collect();
    doubtful.sort_by_key(|chain| std::cmp::Reverse(chain.stones.len()));
    let with_fight = doubtful.into_iter().filter_map(|chain| {
        let prey = chain.stones.first()?;
        let fight = walls.iter().find_map(|&(walls, most)| {
            Fight::around(board, prey, walls - chain.stones, proved)
                .filter(|fight| fight.empty_points(board) <= most)
        });
        Some((chain, fight?))
    });
    let mut fights: Vec<(&mut Chain, Fight)> = with_fight.take(MOST_READINGS).collect();
    let read = |fights: &mut [(&mut Chain, Fight)], budget| {
        fights
            .par_iter_mut()
            .for_each(|(chain, fight)| chain.fate = Some(fight.fate(board, instinct, budget)));
    };
    read(&mut fights, BRIEF_READING);
    fights.retain(|(chain, _)| matches!(chain.fate, Some(Fate::Unknown | Fate::Savable)));
    let share = moves / fights.len().max(1);
    read(&mut fights, share.clamp(BRIEF_READING, LONGEST_READING));
}

/// Mixes a search's view into the prospects of the chains that opinion and reading have not settled.
/// A fight that goes to whoever starts it leaves the opinion as it was.
fn search_open_fights(
    board: &Board,
    chains: &mut [Chain],
    seki: PointSet,
    search: impl Fn(PointSet) -> Ownership,
) {
    let is_open =
        |chain: &Chain| chain.is_unclear(seki) && !matches!(chain.fate, Some(Fate::Lives | Fate::Dies));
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
fn heed_readings(board: &Board, chains: &mut [Chain], seki: PointSet) {
    let has_hope = |chain: &Chain| chain.prospects > -UNSURE_WITHIN;
    let lifelines = ByColor::from_fn(|color| {
        let is_savable = |chain: &Chain| matches!(chain.fate, Some(Fate::Savable | Fate::Unsettled));
        let groups = stones_where(chains, |chain| {
            chain.color == color && chain.is_group() && is_savable(chain) && has_hope(chain)
        });
        groups.grown() & board.empty_points()
    });
    for chain in chains {
        chain.prospects = match chain.fate {
            Some(Fate::Lives) if chain.is_group() || chain.prospects > -FIRM => 1.0,
            Some(Fate::Dies) if chain.stones.overlaps(seki) || chain.is_group() && chain.prospects < 0.0 => {
                -1.0
            }
            Some(Fate::Lives | Fate::Dies) | None => chain.prospects,
            _ if has_hope(chain) && chain.stones.grown().overlaps(lifelines[chain.color]) => {
                chain.prospects.max(0.0)
            }
            _ => chain.prospects,
        };
    }
}

/// Doubtful groups that lie in an area which would be the opponent's territory without them.
/// Players who pass in such a position agree that they are dead, whatever best play could do.
fn intruders(board: &Board, chains: &[Chain], dead: PointSet) -> PointSet {
    let mut found = PointSet::EMPTY;
    for color in Color::BOTH {
        let doubtful =
            stones_where(chains, |chain| chain.color == color && chain.prospects < INTRUDER_DEAD_BELOW);
        let (own, enemy) = (board.stones(color) - dead, board.stones(!color) - dead);
        for area in (PointSet::all(board.size()) - enemy).regions() {
            let stones = area & own;
            let open_space = stones.flood_into(area - own) & enemy.flood_into(area - own);
            let is_spoilt = (open_space - (stones.grown() & enemy.grown())).len() > stones.len().max(4);
            if (stones - doubtful).is_empty() && is_spoilt && 3 * area.len() < 2 * board.size().area() {
                found |= stones;
            }
        }
    }
    found
}
