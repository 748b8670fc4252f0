//! One player's clock, and how much of it a move may take. All times are in seconds.
//!
//! The engine keeps the clock itself, because some controllers never say what is left.

use std::time::Duration;

use crate::go::Game;

/// The share of a move's limit that the search gets. The rest is for a machine that is busy.
pub const SEARCH_SHARE: f64 = 0.8;
/// However much a clock offers, a move takes no longer unless the user has given a think time.
const LONGEST_MOVE: f64 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overtime {
    /// Time never runs out, so the level decides.
    Unlimited,
    None,
    /// So many stones in each period.
    Canadian {
        period: f64,
        stones: u32,
    },
    /// A move within the period costs nothing, and each overrun costs one of the periods.
    ByoYomi {
        period: f64,
        periods: u32,
    },
    /// Each move adds to the clock, up to a cap. No move may take longer than `longest`.
    Fischer {
        increment: f64,
        cap: f64,
        longest: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    pub main: f64,
    pub overtime: Overtime,
}

impl TimeControl {
    pub const UNLIMITED: TimeControl = TimeControl { main: 0.0, overtime: Overtime::Unlimited };

    /// The safest reading of a `time_left` that no settings came before.
    pub(super) fn implied_by(seconds: f64, stones: u32) -> TimeControl {
        match stones {
            0 => TimeControl { main: seconds, overtime: Overtime::None },
            _ => TimeControl { main: 0.0, overtime: Overtime::Canadian { period: seconds, stones } },
        }
    }
}

/// What one move may take.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub target: Duration,
    /// What a hard move may take, with the time that earlier ones have saved. `None` if the user's
    /// think time is the target, which is then spent in full.
    pub longest: Option<Duration>,
    /// What the clock could spare for every move. The target may be less.
    pub fair_share: Duration,
    /// Beyond this the game is in danger.
    pub limit: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    control: TimeControl,
    main: f64,
    /// What is left of a Canadian period, or of a byo-yomi period for the coming move.
    period: f64,
    /// The stones still due in a Canadian period, or the byo-yomi periods left.
    count: u32,
    /// By how much the moves so far have fallen short of their targets.
    saved: f64,
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        let (period, count) = match control.overtime {
            Overtime::Canadian { period, stones: count } | Overtime::ByoYomi { period, periods: count } => {
                (period, count)
            }
            _ => (0.0, 0),
        };
        Clock { control, main: control.main, period, count, saved: 0.0 }
    }

    pub fn set(&mut self, seconds: f64, count: u32) {
        let fresh = Clock { saved: self.saved, ..Clock::new(self.control) };
        let seconds = seconds.max(0.0);
        let is_in_overtime = count > 0 && fresh.count > 0;
        *self = if is_in_overtime {
            Clock { main: 0.0, period: seconds, count, ..fresh }
        } else {
            Clock { main: seconds, ..fresh }
        };
    }

    /// Notes how a move's time compared with its target.
    pub fn save(&mut self, target: Duration, spent: Duration) {
        self.saved = (self.saved + target.as_secs_f64() - spent.as_secs_f64()).max(0.0);
    }

    pub fn spend(&mut self, seconds: f64) {
        let over = (seconds - self.main).max(0.0);
        self.main = (self.main - seconds).max(0.0);
        match self.control.overtime {
            Overtime::Canadian { period, stones } if over > 0.0 => {
                let is_last = self.count <= 1;
                self.period = if is_last { period } else { self.period - over };
                self.count = if is_last { stones } else { self.count - 1 };
            }
            Overtime::ByoYomi { period, .. } => self.period = period,
            Overtime::Fischer { increment, cap, .. } => self.main = (self.main + increment).min(cap),
            _ => {}
        }
    }

    /// `None` if time is unlimited. The target is never above the user's `think_time`.
    pub fn allowance(&self, game: &Game, lag: f64, think_time: Option<Duration>) -> Option<Allowance> {
        let area = game.size().area() as f64;
        let moves_left =
            (0.4 * game.board().empty_points().len() as f64 - 0.05 * area).max(10.0 + area / 20.0);
        let per_stone = |time: f64, stones: u32| time / f64::from(stones.max(1)) - lag;
        let (target, limit) = match self.control.overtime {
            Overtime::Unlimited => return None,
            Overtime::None => self.without_overtime(game, moves_left, lag, lag),
            Overtime::Canadian { .. } => {
                let stone = per_stone(self.period, self.count);
                (self.main / moves_left + SEARCH_SHARE * stone, self.main + stone)
            }
            Overtime::ByoYomi { .. } => {
                (self.main / moves_left + SEARCH_SHARE * (self.period - lag), self.main + self.period - lag)
            }
            Overtime::Fischer { increment, longest, .. } => {
                let (share, limit) = self.without_overtime(game, moves_left, lag, (lag - increment).max(0.0));
                let gain = (increment - lag).max(0.0);
                (share + gain, (limit + gain).min(self.main - 2.0 * lag).min(longest - lag))
            }
        };
        // A year is as good as for ever, and can be added to any instant.
        let duration = |seconds: f64| Duration::try_from_secs_f64(seconds.min(3e7)).unwrap_or_default();
        let cap = think_time.unwrap_or(duration(SEARCH_SHARE * LONGEST_MOVE));
        let fair_share = duration(target.min(SEARCH_SHARE * limit));
        let longest = duration((target + self.saved.min(target)).min(SEARCH_SHARE * limit)).min(cap);
        let longest = think_time.is_none_or(|time| time > fair_share).then_some(longest);
        Some(Allowance { target: fair_share.min(cap), longest, fair_share, limit: duration(limit) })
    }

    /// Sets aside what an opponent who never gives up would cost, at `drain` for each move.
    fn without_overtime(&self, game: &Game, moves_left: f64, lag: f64, drain: f64) -> (f64, f64) {
        let own_moves = game.events().len() as f64 / 2.0;
        let longest_game = (game.size().area() as f64 - own_moves).max(40.0);
        let reserve = (drain * longest_game).min(0.75 * self.control.main.max(self.main));
        let spare = self.main - reserve - lag;
        (spare / moves_left, spare / 4.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::{Move, Size};

    /// The referee's side of a clock. It returns false when the flag falls.
    struct Referee {
        overtime: Overtime,
        main: f64,
        period: f64,
        count: u32,
    }

    impl Referee {
        fn charge(&mut self, seconds: f64) -> bool {
            let over = seconds - self.main;
            self.main = (-over).max(0.0);
            match self.overtime {
                Overtime::Fischer { increment, cap, longest } => {
                    self.main = (self.main + increment).min(cap);
                    over < 0.0 && seconds < longest
                }
                _ if over < 0.0 => true,
                Overtime::ByoYomi { period, .. } => over < period,
                Overtime::Canadian { period, stones } => {
                    let left = self.period - over;
                    self.period = if self.count == 1 { period } else { left };
                    self.count = if self.count == 1 { stones } else { self.count - 1 };
                    left > 0.0
                }
                _ => false,
            }
        }
    }

    /// Plays 600 moves, and returns the time thought during the first 250.
    fn simulate(control: TimeControl, lag: f64, is_told: bool, overruns: bool) -> f64 {
        let mut clock = Clock::new(control);
        let mut referee = Referee {
            overtime: control.overtime,
            main: clock.main,
            period: clock.period,
            count: clock.count,
        };
        let mut game = Game::new(Size::STANDARD);
        let mut thought = 0.0;
        for turn in 0..300 {
            if is_told {
                let in_main = referee.main > 0.0;
                clock.set(
                    if in_main { referee.main } else { referee.period }.floor(),
                    if in_main { 0 } else { referee.count },
                );
            }
            let Allowance { target, limit, .. } = clock.allowance(&game, lag, None).unwrap();
            let taken = if overruns { limit.min(target.mul_f64(1.25)) } else { target }.as_secs_f64();
            assert!(referee.charge(taken + 0.95 * lag), "{control:?} lost on time at turn {turn}");
            clock.spend(taken + lag);
            thought += if turn < 125 { taken } else { 0.0 };
            for _ in 0..2 {
                let point = game.board().empty_points().first().filter(|_| turn < 140);
                game.play_all(
                    &[(crate::go::Color::Black, point.map_or(Move::Pass, Move::Play))],
                    Game::check_leniently,
                )
                .unwrap();
            }
        }
        thought
    }

    #[test]
    fn long_games_with_lag_use_the_time_and_never_lose_on_it() {
        let fischer = |increment, cap, longest| Overtime::Fischer { increment, cap, longest };
        // Each with the time that it offers for 125 moves.
        let controls = [
            (900.0, Overtime::None, 900.0),
            (300.0, Overtime::None, 300.0 - 100.0),
            (0.0, Overtime::Canadian { period: 2.0, stones: 1 }, 250.0),
            (600.0, Overtime::Canadian { period: 300.0, stones: 25 }, 600.0 + 1500.0),
            (0.0, Overtime::ByoYomi { period: 30.0, periods: 5 }, 3750.0),
            (60.0, Overtime::ByoYomi { period: 5.0, periods: 1 }, 60.0 + 625.0),
            (120.0, fischer(5.0, f64::MAX, f64::MAX), 120.0 + 625.0),
            (10.0, fischer(10.0, 10.0, f64::MAX), 1250.0),
            (600.0, fischer(10.0, 600.0, 3.0), 375.0),
        ];
        for (main, overtime, offered) in controls {
            for (lag, is_told, overruns) in
                [(0.1, false, false), (0.1, true, true), (0.4, true, false), (0.4, false, true)]
            {
                let thought = simulate(TimeControl { main, overtime }, lag, is_told, overruns);
                assert!(thought > 0.6 * offered, "{overtime:?} with lag {lag} used {thought} of {offered}");
            }
        }
    }

    #[test]
    fn a_correspondence_clock_gives_under_two_minutes_or_the_think_time() {
        let target = |main, think_time: Option<f64>| {
            let clock = Clock::new(TimeControl { main, overtime: Overtime::None });
            let think_time = think_time.map(Duration::from_secs_f64);
            clock.allowance(&Game::new(Size::STANDARD), 0.0, think_time).unwrap().target.as_millis()
        };
        let week = 7.0 * 86_400.0;
        assert_eq!([None, Some(0.25), Some(600.0)].map(|time| target(week, time)), [96_000, 250, 600_000]);
        assert_eq!(target(60.0, Some(600.0)), target(60.0, None));
    }

    #[test]
    fn a_hard_move_gets_what_was_saved_up_to_twice_its_target() {
        let game = Game::new(Size::STANDARD);
        let mut clock = Clock::new(TimeControl { main: 600.0, overtime: Overtime::None });
        let allowance = |clock: Clock, time| clock.allowance(&game, 0.0, time).unwrap();
        let target = allowance(clock, None).target;
        let halves = |clock| (2.0 * allowance(clock, None).longest.unwrap().div_duration_f64(target)).round();
        let shares = [(); 4].map(|()| {
            let before = halves(clock);
            clock.save(target, target / 2);
            clock.set(600.0, 0);
            before
        });
        assert_eq!(shares, [2.0, 3.0, 4.0, 4.0]);
        assert_eq!(allowance(clock, Some(target / 2)).longest, None);
        assert_eq!(allowance(clock, Some(target * 3 / 2)).longest, Some(target * 3 / 2));
    }

    #[test]
    fn a_nearly_empty_clock_means_moving_at_once() {
        let mut clock = Clock::new(TimeControl { main: 900.0, overtime: Overtime::None });
        for left in [3.0, 0.0, -5.0] {
            clock.set(left, 0);
            assert_eq!(clock.allowance(&Game::new(Size::STANDARD), 0.1, None).unwrap().limit, Duration::ZERO);
        }
    }

    #[test]
    fn in_byo_yomi_the_count_is_periods_and_zero_left_means_overtime() {
        let mut clock =
            Clock::new(TimeControl { main: 0.0, overtime: Overtime::ByoYomi { period: 30.0, periods: 5 } });
        for (seconds, count) in [(30.0, 5), (0.0, 0)] {
            clock.set(seconds, count);
            assert_eq!(clock.allowance(&Game::new(Size::STANDARD), 0.0, None).unwrap().target.as_secs(), 24);
        }
    }
}
