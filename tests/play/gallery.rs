//! Every screen, reached by the script that makes the manual's gallery.

use std::collections::{BTreeSet, HashSet};
use std::fs;

use crate::{Home, values};

const TOUR: &str = include_str!("tour.txt");

/// The tour's pictures by name.
fn tour(video: &str) -> Vec<(&'static str, Vec<u8>)> {
    let home = Home::new();
    let (events, _) = home.play(&format!("--seed 1 --nodes 20000 --video {video}"), TOUR);
    let all = "address analysis analysis-menu code comment defence demo draw-offer editor game \
               games games-menu help lesson lessons name network note opening options pause players puzzle \
               puzzles quit remove resign retry review setup solution swap2 title train winner";
    assert_eq!(BTreeSet::from_iter(values(&events, "screen", "name")), all.split(' ').collect());
    assert!(home.path("trainee/freestyle-15-5/best.weights").exists());
    let names = TOUR.split_whitespace().filter(|word| word.ends_with(".png"));
    names.map(|name| (name, fs::read(home.path(name)).unwrap())).collect()
}

#[test]
fn every_screen_is_reached_and_the_pins_show_what_the_model_does() {
    let on_model = tour("model");
    assert_eq!(on_model.iter().map(|(_, png)| png).collect::<HashSet<_>>().len(), on_model.len());
    if cfg!(feature = "rtl") {
        for (pins, model) in tour("rtl").iter().zip(&on_model) {
            assert!(pins == model, "{} differs", pins.0);
        }
    }
}
