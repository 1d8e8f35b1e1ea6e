//! The generated code, pinned so that a change to it is read before it is accepted.

use bezzel_codegen::{Capacity, Size, Spec};

fn spec(size: u32, rules: &str) -> Spec {
    Spec::square(Size::new(size).unwrap(), rules.parse().unwrap())
}

#[test]
fn expansions() {
    insta::assert_snapshot!("classic_6", spec(6, "classic").source());
    insta::assert_snapshot!("toroidal_4", spec(4, "toroidal").source());
    insta::assert_snapshot!("superqueens_4", spec(4, "superqueens").source());
    insta::assert_snapshot!("standalone_5", spec(5, "classic").program_source());
    insta::assert_snapshot!("nightrider_loops_5", spec(5, "queen + nightrider").loops_source());
}

#[test]
fn other_shapes() {
    let sides = [4, 6].map(|side| Size::new(side).unwrap());
    let source =
        |queens| Spec::new(sides, Some(queens), "queen".parse().unwrap()).unwrap().source();
    insta::assert_snapshot!("classic_4x6", source(4));
    insta::assert_snapshot!("classic_2_on_4x6", source(2));
}

#[test]
fn functions_to_paste() {
    insta::assert_snapshot!("count_14", Capacity::new(14).unwrap().count_source());
    insta::assert_snapshot!("visit_3", Capacity::new(3).unwrap().visit_source());
}

#[test]
fn an_expansion_grows_linearly_with_the_rows() {
    let statements = |size| spec(size, "classic").source().matches(';').count();
    assert_eq!(statements(32) - statements(26), statements(26) - statements(20));
}
