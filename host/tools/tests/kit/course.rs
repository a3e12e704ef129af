//! What `scripts/course` writes, used as an instructor and a student would. These need Icarus.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::{kit, output, script};

/// Whether `make` succeeds, and what it says. Rust is not on its `PATH`.
fn make(folder: &Path, words: &str) -> (bool, String) {
    let path = env::var_os("PATH").unwrap();
    let path =
        env::split_paths(&path).filter(|it| !it.join("cargo").exists() || it.join("make").exists());
    let mut command = Command::new("make");
    command
        .args(words.split_whitespace())
        .current_dir(folder)
        .env("PATH", env::join_paths(path).unwrap());
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn course() -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("a course").tempdir().unwrap();
    kit("course", folder.path());
    folder
}

#[test]
#[ignore = "needs Icarus"]
fn the_solutions_get_every_mark_and_the_skeletons_none() {
    let course = course();
    let (passes, said) = make(course.path(), "");
    assert!(
        passes && said.matches(": 10 of 10 marks").count() == 6 && !said.contains("warning"),
        "{said}"
    );
    fs::remove_dir_all(course.path().join("solutions")).unwrap();
    let (passes, said) = make(course.path(), "");
    assert!(!passes && said.matches(": 0 of 10 marks\n").count() == 6, "{said}");
}

#[test]
#[ignore = "needs Icarus"]
fn each_bench_names_a_students_mistakes() {
    let (course, mut missed) = (course(), String::new());
    for mistake in include_str!("mistakes.txt").lines().filter(|line| !line.starts_with('#')) {
        let mistake = mistake.replace("\\n", "\n");
        let [file, right, wrong, message] = Vec::from_iter(mistake.split(" :: "))[..] else {
            panic!("{mistake}")
        };
        let path = course.path().join("solutions").join(file);
        let solution = fs::read_to_string(&path).unwrap();
        assert!(solution.contains(right), "{file} no longer has {right}");
        fs::write(&path, solution.replace(right, wrong)).unwrap();
        let (passes, said) = make(course.path(), &format!("{} FROM=solutions", &file[..4]));
        if passes || !said.contains(message) {
            missed += &format!("{mistake}\n{said}\n");
        }
        fs::write(path, solution).unwrap();
    }
    assert!(missed.is_empty(), "{missed}");
}

#[test]
#[ignore = "slow"]
fn a_labs_picture_is_the_real_designs_and_a_students_work_outlives_an_export() {
    let course = course();
    let path = |name| course.path().join(name);
    fs::write(path("shot"), format!("shot {}", path("shot.png").display())).unwrap();
    output(script("board --script").arg(path("shot")));
    let real = fs::read(path("shot.png")).unwrap();

    let board = "board BOARD_OPTIONS=--script=../shot";
    let (passes, said) = make(&path("lab2"), &format!("{board} OTHERS=../solutions"));
    assert!(passes && fs::read(path("shot.png")).unwrap() != real, "{said}");
    for name in ["interpolator.v", "compositor.v"] {
        fs::copy(path("solutions/lab2").join(name), path("lab2").join(name)).unwrap();
    }
    kit("course", course.path());
    let (passes, said) = make(&path("lab2"), &format!("{board} OTHERS=../solutions"));
    assert!(passes && fs::read(path("shot.png")).unwrap() == real, "{said}");
    assert!(make(&path("lab1"), board).1.contains("VGA_HS does not pulse"));
    assert!(make(&path("lab1"), &format!("{board} FROM=../solutions")).0);
}
