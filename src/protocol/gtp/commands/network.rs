//! The network's output for the present position, laid out as KataGo lays it out.

use std::sync::Arc;

use super::reply::{Answer, say};
use crate::go::{Color, Size};
use crate::network::{Network, Position, Prediction, ROOT_OPTIMISM, Symmetry};
use crate::notation;
use crate::protocol::gtp::args::{Args, invalid};
use crate::protocol::gtp::session::Session;
use crate::protocol::katago::describe_model;

pub fn raw_output(session: &mut Session, mut args: Args) -> Answer {
    let mover = args.color_or(session.engine.game().to_move());
    let word = args.word("symmetry")?;
    let optimism = if args.is_empty() { ROOT_OPTIMISM } else { args.last(|args| args.parse("optimism"))? };
    if !(0.0..=1.0).contains(&optimism) {
        return Err(invalid("optimism", args.rest(), "expected a number from 0 to 1"));
    }
    evaluate(
        session,
        session.engine.player.best_network(session.engine.game(), &session.engine.clocks),
        (mover, word, optimism),
        false,
    )
}

pub fn raw_human_output(session: &mut Session, mut args: Args) -> Answer {
    let mover = args.color_or(session.engine.game().to_move());
    let word = args.last(|args| args.word("symmetry"))?;
    evaluate(
        session,
        session.engine.player.analyzer().networks.human_style().map_err(|cause| cause.to_string())?,
        (mover, word, 0.0),
        true,
    )
}

fn evaluate(
    session: &Session,
    network: Arc<Network>,
    (mover, word, optimism): (Color, &str, f32),
    as_human: bool,
) -> Answer {
    let symmetries: Vec<Symmetry> =
        Symmetry::all().filter(|s| word == "all" || word == s.number().to_string()).collect();
    if symmetries.is_empty() {
        return Err(invalid("symmetry", word, "expected a number from 0 to 7, or all"));
    }
    let game = session.engine.game();
    let mut position = Position::new(game, mover);
    if network.knows_advantage() {
        position.set_black_advantage(session.params().black_advantage(mover));
    }
    let profile = session.engine.player.settings.extras.profile;
    let mut text = String::new();
    for symmetry in symmetries {
        let prediction = &session.engine.player.analyzer().evaluate(
            network.clone(),
            &position,
            symmetry,
            optimism,
            profile,
        );
        text += &format!(
            "symmetry {}\n{}",
            symmetry.number(),
            describe(prediction, game.size(), mover, as_human)
        );
    }
    say(text)
}

fn describe(prediction: &Prediction, size: Size, mover: Color, as_human: bool) -> String {
    let Prediction { win, loss, no_result, lead, score, score_squared, pass, uncertainty, .. } = *prediction;
    let (win, loss) = if mover == Color::White { (win, loss) } else { (loss, win) };
    let for_white = -mover.sign();
    let [time, value_error, score_error] =
        uncertainty.map_or([-1.0; 3], |u| [u.variance_time, u.value_error, u.score_error]);
    let policy = notation::grid(size, |point| {
        if prediction.legal.contains(point) {
            format!("{:8.6}", prediction.policy[point])
        } else {
            "    NAN".into()
        }
    });
    let ownership = notation::grid(size, |point| format!("{:9.7}", prediction.ownership[point] * for_white));
    let lead = lead * for_white;
    let score = score * for_white;
    let scores = if as_human {
        format!("whiteScore {score:.3}\nwhiteScoreSq {score_squared:.3}")
    } else {
        format!(
            "whiteLead {lead:.3}\nwhiteScoreSelfplay {score:.3}\nwhiteScoreSelfplaySq {score_squared:.3}\nvarTimeLeft {time:.3}"
        )
    };
    format!(
        "whiteWin {win:.6}\nwhiteLoss {loss:.6}\nnoResult {no_result:.6}\n{scores}\n\
         shorttermWinlossError {value_error:.3}\nshorttermScoreError {score_error:.3}\n\
         policy\n{policy}\npolicyPass {pass:8.6}\nwhiteOwnership\n{ownership}\n"
    )
}

pub fn models(session: &mut Session, args: Args) -> Answer {
    args.finish()?;
    let engine = &session.engine;
    let searching = engine.player.best_network(engine.game(), &engine.clocks);
    let networks = [&searching].into_iter().chain(&engine.player.analyzer().networks.given_human);
    say(networks.map(|network| describe_model(network)).collect::<serde_json::Value>())
}
