//! The one table behind dispatch, `list_commands`, `known_command` and `help`.

mod admin;
mod board;
mod gogui;
mod network;
mod params;
mod play;
mod records;
mod reply;
mod scoring;
mod settings;
mod solving;
mod time;

use super::args::Args;
use super::session::Session;
pub use reply::Reply;
use reply::{Answer, say};

pub struct Command {
    pub name: &'static str,
    pub args: &'static str,
    pub about: &'static str,
    run: fn(&mut Session, Args) -> Answer,
}

macro_rules! commands {
    ($($name:literal $args:literal => $run:path, $about:literal;)*) => {
        &[$(Command { name: $name, args: $args, about: $about, run: $run }),*]
    };
}

pub const COMMANDS: &[Command] = commands! {
    "protocol_version" "" => admin::protocol_version, "Give the GTP version, 2.";
    "name" "" => admin::name, "Give the engine's name.";
    "version" "" => admin::version, "Give the engine's version.";
    "known_command" "NAME" => known_command, "Say whether a command exists.";
    "list_commands" "" => list_commands, "List the commands.";
    "help" "[NAME]" => help, "Explain one command, or all.";
    "cputime" "" => admin::cputime, "Give the processor seconds used so far.";
    "gomill-cpu_time" "" => admin::cputime, "The same.";
    "quit" "" => admin::quit, "End the process.";

    "boardsize" "SIZE" => board::boardsize, "Start a new game on a board of 2 to 25 lines each way: 19, 9:13 or 9 13.";
    "rectangular_boardsize" "WIDTH HEIGHT" => board::boardsize, "The same.";
    "query_boardsize" "" => board::query_boardsize, "Give the board size.";
    "clear_board" "" => board::clear_board, "Start a new game.";
    "fixed_handicap" "COUNT" => board::fixed_handicap, "Put 2 to 9 Black stones on the star points.";
    "place_free_handicap" "COUNT" => board::place_free_handicap, "Let the engine place Black's handicap stones.";
    "set_free_handicap" "VERTEX..." => board::set_free_handicap, "Place Black's handicap stones.";
    "set_position" "[COLOR VERTEX]..." => board::set_position, "Start a new game from these stones, with Black to move.";
    "showboard" "" => board::showboard, "Draw the board.";
    "list_stones" "COLOR" => board::list_stones, "List a player's stones.";
    "captures" "COLOR" => board::captures, "Count the stones that a player has captured.";

    "play" "COLOR VERTEX" => play::play, "Play a move or a pass.";
    "is_legal" "COLOR VERTEX" => play::is_legal, "Give 1 if the move may be played, else 0.";
    "all_legal" "COLOR" => play::all_legal, "List the points where a player may play.";
    "undo" "" => play::undo, "Take back the last move.";
    "gg-undo" "[COUNT]" => play::undo_several, "Take back several moves, or none if there are too few.";
    "genmove" "COLOR" => play::genmove, "Think, and then play, pass or resign.";
    "reg_genmove" "COLOR" => play::reg_genmove, "Think and name the best move without playing it.";
    "kata-search" "COLOR" => play::search::<false>, "As genmove, but leave the move to the controller.";
    "kata-search_cancellable" "COLOR" => play::search::<true>, "The same, but the next input ends it with `cancelled`.";
    "kgs-genmove_cleanup" "COLOR" => play::genmove_cleanup, "As genmove, but capture all dead stones before passing.";
    "kgs-game_over" "" => play::game_over, "Stop pondering, and keep the board.";
    "stop" "" => play::stop, "End an analysis or pondering, and do nothing else.";
    "clear_cache" "" => play::clear_cache, "Forget the search tree and the cached evaluations.";
    "lz-analyze" "[COLOR] [INTERVAL] [KEY VALUE]..." => play::lz_analyze, "Stream analysis in Leela Zero's format until the next input.";
    "kata-analyze" "[COLOR] [INTERVAL] [KEY VALUE]..." => play::kata_analyze, "Stream analysis in KataGo's format until the next input.";
    "lz-genmove_analyze" "[COLOR] [INTERVAL] [KEY VALUE]..." => play::lz_genmove_analyze, "As genmove, with analysis in Leela Zero's format.";
    "kata-genmove_analyze" "[COLOR] [INTERVAL] [KEY VALUE]..." => play::kata_genmove_analyze, "As genmove, with analysis in KataGo's format.";
    "genmove_analyze" "[COLOR] [INTERVAL] [KEY VALUE]..." => play::kata_genmove_analyze, "The same.";
    "kata-search_analyze" "[COLOR] [INTERVAL] [KEY VALUE]..." => play::search_analyze::<false>, "The same, but leave the move to the controller.";
    "kata-search_analyze_cancellable" "[COLOR] [INTERVAL] [KEY VALUE]..." => play::search_analyze::<true>, "The same, but the next input ends it with `play cancelled`.";
    "kata-raw-nn" "[COLOR] SYMMETRY [OPTIMISM]" => network::raw_output, "Give the network's output under symmetry 0 to 7, or all.";
    "kata-raw-human-nn" "[COLOR] SYMMETRY" => network::raw_human_output, "The same for the human-style network, with the profile in humanSLProfile.";
    "kata-get-models" "" => network::models, "Describe the networks in use, as JSON.";

    "final_score" "" => scoring::final_score, "Give the result, or an estimate of it.";
    "final_status_list" "STATUS" => scoring::final_status_list, "List the stones that are alive, dead or in seki.";
    "hoshi-toggle_dead" "VERTEX" => scoring::toggle_dead, "Flip a chain between dead and alive.";
    "hoshi-score" "" => scoring::table, "Give the score table for territory and for area, and name any group in doubt.";
    "hoshi-solve" "[VERTEX]" => solving::solve, "Solve life and death for the player to move: of the group at a stone, or wherever it is at stake.";

    "loadsgf" "FILE [MOVE]" => records::loadsgf, "Load a game, up to the position before a move.";
    "printsgf" "[FILE]" => records::printsgf, "Give the game as SGF, or write it to a file.";

    "komi" "POINTS" => settings::komi, "Set komi.";
    "get_komi" "" => settings::get_komi, "Give the komi in force.";
    "kgs-rules" "RULES" => settings::kgs_rules, "Set the rules, with the ko rule that KGS uses for them.";
    "kata-set-rules" "RULES" => settings::kata_set_rules, "Set the rules by KataGo's names or JSON.";
    "kata-get-rules" "" => settings::kata_get_rules, "Give the rules in force as KataGo's JSON.";
    "kata-set-rule" "KEY VALUE" => settings::kata_set_rule, "Change one field of that JSON.";
    "kata-list-params" "" => params::list, "List the search's parameters, by KataGo's names.";
    "kata-get-param" "NAME" => params::get, "Give a parameter.";
    "kata-set-param" "NAME VALUE" => params::set, "Set a parameter.";
    "kata-get-params" "" => params::get_all, "Give all parameters, as JSON.";
    "kata-set-params" "JSON" => params::set_all, "Set several parameters, or none if one is wrong.";
    "hoshi-level" "[NAME]" => settings::level, "Give or set the level: beginner, easy, medium, strong, or a rank from 30k to 3d.";
    "hoshi-skill" "[SKILL]" => settings::skill, "Give or set the skill, from 1 to 10.";
    "hoshi-teach" "[FLAG]" => settings::teach, "Give or set whether Hoshi keeps the game close: true or false.";
    "hoshi-settings" "[KEY VALUE]" => settings::settings, "List the level, skill, rules and threads, or set one.";

    "time_settings" "MAIN PERIOD STONES" => time::time_settings, "Set absolute or Canadian time.";
    "time_left" "COLOR SECONDS COUNT" => time::time_left, "Say what is left on a player's clock.";
    "kgs-time_settings" "SYSTEM [NUMBER]..." => time::named_time_settings, "Set no, absolute, byo-yomi or Canadian time.";
    "kata-time_settings" "SYSTEM [NUMBER]..." => time::named_time_settings, "As kgs-time_settings, with Fischer time too.";
    "kata-list_time_settings" "" => time::list_time_settings, "List the time systems.";

    "gogui-interrupt" "" => gogui::interrupt, "Show that the comment `# interrupt` cuts a search short.";
    "gogui-setup" "[COLOR VERTEX]..." => gogui::setup, "Put stones on the board without playing them.";
    "gogui-setup_player" "COLOR" => gogui::setup_player, "Say whose turn it is.";
    "gogui-play_sequence" "[COLOR VERTEX]..." => play::play_sequence, "Play several moves, or none if one is illegal.";
    "gogui-analyze_commands" "" => gogui::analyze_commands, "List the entries of GoGui's analyze window.";
    "hoshi-territory" "" => gogui::territory, "Give a grid of ownership, from -1 for White to 1 for Black.";
    "hoshi-best_moves" "" => gogui::best_moves, "Think, and label the best moves with their win rates.";
    "hoshi-main_line" "" => gogui::main_line, "Think, and list the expected moves.";
    "hoshi-show_status" "[VERTEX]" => gogui::show_status, "Mark dead stones and territory, after flipping a chain if one is given.";
};

pub fn find(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name)
}

pub(super) fn dispatch(session: &mut Session, line: &str, comment: &str) -> Answer {
    let (name, args) = line.split_once(' ').unwrap_or((line, ""));
    let mut args = Args::new(args, session.engine.game().size());
    args.comment = comment;
    (find(name).ok_or("unknown command")?.run)(session, args)
}

fn known_command(_: &mut Session, args: Args) -> Answer {
    say(find(args.last(|args| args.word("command name"))?).is_some())
}

fn list_commands(_: &mut Session, args: Args) -> Answer {
    args.finish()?;
    say(COMMANDS.iter().map(|command| command.name).collect::<Vec<_>>().join("\n"))
}

fn help(_: &mut Session, args: Args) -> Answer {
    let explain =
        |Command { name, args, about, .. }: &Command| format!("{:<34} {about}", format!("{name} {args}"));
    if args.is_empty() {
        return say(COMMANDS.iter().map(explain).collect::<Vec<_>>().join("\n"));
    }
    say(explain(find(args.last(|args| args.word("command name"))?).ok_or("unknown command")?))
}
