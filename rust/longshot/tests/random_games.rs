//! Seeded random games, over every player count and card set, with every invariant checked.

use std::collections::HashSet;

use flipstakes_longshot::bots::Bot;
use flipstakes_longshot::game::{Action, Forbidden, Game, Prompt, State, Step};
use flipstakes_longshot::{Cards, Edition, Horse, derive_seed};

const MOST_STEPS: usize = 100_000;

/// Takes the player counts in turn, and for each the three sets and a mix of all the cards.
fn new_game(edition: &Edition, seed: u64) -> Game {
    let any_card = |horse: Horse| {
        let own: Vec<_> = edition.cards.iter().filter(|card| card.horse == horse).collect();
        own[derive_seed(!seed, horse.number().into()) as usize % own.len()].name.clone()
    };
    let cards = match edition.sets.values().nth(seed as usize / 8 % 4) {
        Some(set) => set.clone(),
        None => Horse::all().map(any_card).collect(),
    };
    Game::new(edition.clone(), Cards(cards), 1 + seed as usize % 8, seed).unwrap()
}

/// Calls `watch` with the state before each step, the step, and the state after it.
fn play(game: &mut Game, mut watch: impl FnMut(&State, Step, &State)) {
    while !game.state().is_over() {
        let before = *game.state();
        if before.prompt() == Prompt::Roll {
            game.roll(game.next_roll()).unwrap();
        } else {
            let seed = derive_seed(!game.seed, game.steps().len() as u64);
            game.apply(Bot::Random.choose(&before, seed, &|| false).expect("a legal action"))
                .unwrap();
        }
        watch(&before, game.steps().last().unwrap().clone(), game.state());
        assert!(game.steps().len() < MOST_STEPS);
    }
}

fn check_step(before: &State, step: Step, after: &State) {
    let (rules, race) = (after.rules(), after.race());
    assert!(race.podium().starts_with(before.race().podium()));
    assert!(matches!(step, Step::Roll(_)) || race.podium() == before.race().podium());
    for horse in Horse::all() {
        assert!(race.positions()[horse] <= race.track().finish);
        assert_eq!(race.positions()[horse] == race.track().finish, race.podium().contains(&horse));
    }
    for (was, sheet) in before.sheets().iter().zip(after.sheets()) {
        assert!(sheet.cash >= 0 && sheet.wilds_used <= rules.wilds);
        assert!(was.bets.iter().zip(sheet.bets).all(|(&old, new)| old <= new));
        assert!(race.podium().iter().all(|&horse| was.bets[horse] == sheet.bets[horse]));
        assert_eq!(was.concessions & sheet.concessions & rules.grid, was.concessions);
    }
}

fn check_end(game: &Game) {
    let (state, money) = (game.state(), game.edition().money);
    let race = state.race();
    assert_eq!(race.podium().iter().collect::<HashSet<_>>().len(), 3);
    let scores: Vec<_> = state.scores().collect();
    for (sheet, score) in state.sheets().iter().zip(&scores) {
        let (mut purse, mut bets, mut sets) = (0, 0, 0);
        for horse in Horse::all() {
            let owners = state.sheets().iter().filter(|sheet| sheet.horses.contains(horse));
            assert!(owners.count() <= 1);
            if let Some(place) = race.place_of(horse) {
                purse += money.purses[place] * i32::from(sheet.horses.contains(horse));
                bets += sheet.bets[horse] * money.odds[horse][place];
            } else if race.positions()[horse] >= race.track().no_bet {
                bets += sheet.bets[horse];
            }
            sets += 5 * i32::from(sheet.helmets.contains(horse) && sheet.jerseys.contains(horse));
        }
        assert_eq!((score.purse, score.bets, score.sets), (purse, bets, sets));
        assert_eq!(score.total, purse + bets + sets + sheet.cash + score.abilities);
        let (rows, columns) = sheet.concessions.complete_lines(state.rules().grid);
        assert!(usize::from(sheet.bonuses_used.iter().sum::<u8>()) <= rows + columns);
    }
    let best = scores.iter().map(|score| score.total).max().unwrap();
    assert!(state.winners().count() > 0);
    assert!(!state.is_solo() || state.winners().contains(0) == (scores[0].total > scores[1].total));
    assert!(state.winners().iter().all(|seat| scores[seat].total == best));
}

fn check_games(edition: &Edition, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut game = new_game(edition, seed);
        play(&mut game, check_step);
        check_end(&game);
    }
}

#[test]
fn random_games_keep_the_invariants() {
    check_games(&Edition::default(), 0..7000);
}

#[test]
#[ignore = "takes minutes: cargo test --release -p flipstakes-longshot -- --ignored"]
fn a_million_random_games_keep_the_invariants() {
    check_games(&Edition::default(), 0..1_000_000);
}

/// An edition whose cards have any abilities that the checks let through.
fn strange_edition(seed: u64) -> Edition {
    const TRIGGERS: &str = "always roll row column acquire acquire_free bet helmeted_bet jersey \
        pair cash_bonus bet_bonus forward_bonus back_bonus score_lost_bets score_refunds";
    const EFFECTS: &str = "gain lose rivals_lose take_from_owner clear_wild concession \
        sheet_action free_bet mark_bar move_it move_its_space move_it_and_another move_any \
        move_trailing boost nearby_concession free_first_bet discount plain_jersey";
    let mut draws = (0..).map(|index| derive_seed(seed, index) as usize);
    let mut pick = |words: &'static str| {
        let words: Vec<_> = words.split_whitespace().collect();
        words[draws.next().unwrap() % words.len()]
    };
    let default = Edition::default();
    let (head, _) = default.to_toml().split_once("[sets]").unwrap();
    let mut text = head.replace("cash = { boxes = 3", "cash = { boxes = 0") + "[sets]\n";
    text += "sneaker = ['1', '2', '3', '4', '5', '6', '7', '8']\n";
    for seat in 0..8 {
        text += &format!("[[starting_cards]]\nname = '{seat}'\nbets = {{}}\n");
        text += "concessions = ['a1', 'b1', 'a2', 'c2', 'b3', 'd3', 'c4', 'd4']\n";
    }
    let cards = |abilities: &[String]| -> String {
        let card = |n: usize| {
            let own = abilities.iter().skip(2 * n - 2).take(2).cloned().collect::<Vec<_>>();
            let fields = format!("name = '{n}'\nhorse = {n}\ncost = 1\nmarks = []");
            format!("[[cards]]\n{fields}\nabilities = [{}]\n", own.join(", "))
        };
        (1..=8).map(card).collect()
    };
    let mut abilities = Vec::new();
    while abilities.len() < 16 {
        let (trigger, effect, amount) = (pick(TRIGGERS), pick(EFFECTS), pick("-20 0 0 1 3 9"));
        let number = if trigger == "roll" { pick("1 2") } else { "0" };
        let kinds = format!("trigger = '{trigger}', effect = '{effect}'");
        abilities.push(format!("{{ {kinds}, number = {number}, amount = {amount} }}"));
        if Edition::from_toml(&(text.clone() + &cards(&abilities))).is_err() {
            abilities.pop();
        }
    }
    Edition::from_toml(&(text + &cards(&abilities))).unwrap()
}

#[test]
fn any_abilities_make_a_game_that_ends() {
    for seed in 0..30 {
        let edition = strange_edition(seed);
        check_games(&edition, 0..70);
        check_notation_and_refusals(&edition, 0..1);
    }
}

fn check_notation_and_refusals(edition: &Edition, seeds: std::ops::Range<u64>) {
    let all = Action::all(edition);
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), all.len());
    for seed in seeds {
        play(&mut new_game(edition, seed), |before, step, _| {
            assert_eq!(step.to_string().parse(), Ok(step));
            let legal = before.legal_actions();
            let mut accepted = 0;
            for &action in &all {
                let mut state = *before;
                match state.apply(action) {
                    Ok(()) => accepted += 1,
                    Err(rule) => {
                        assert!(state == *before);
                        let is_turn =
                            before.prompt() == Prompt::Turn && action.kind.is_turn_action();
                        assert!(!is_turn || !matches!(rule, Forbidden::NotAsked { .. }));
                    }
                }
            }
            assert_eq!(accepted, legal.len(), "the fixed list holds each legal action once");
            let deeds: HashSet<_> = legal.iter().map(|&action| before.deed(action)).collect();
            assert_eq!(deeds.len(), legal.len(), "no two actions read alike");
        });
    }
}

#[test]
fn actions_parse_back_and_refusals_change_nothing() {
    let edition = Edition::default();
    for action in Action::all(&edition) {
        assert_eq!(action.to_string().parse(), Ok(action));
    }
    check_notation_and_refusals(&edition, 0..32);
}

#[test]
fn undo_retraces_every_step() {
    for seed in 0..32 {
        let mut game = new_game(&Edition::default(), seed);
        let mut past = Vec::new();
        play(&mut game, |before, step, _| past.push((*before, step)));
        while let Some((state, step)) = past.pop() {
            assert_eq!(game.undo(), Some(step));
            assert_eq!(*game.state(), state);
        }
        assert_eq!(game.undo(), None);
    }
}
