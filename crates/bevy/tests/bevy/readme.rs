#[test]
fn the_first_agent_takes_at_most_thirty_lines_and_hides_none() {
    let readme = include_str!("../../README.md");
    let lines = readme.lines().skip_while(|&line| line != "```rust").skip(1);
    let code: Vec<_> = lines.take_while(|&line| line != "```").collect();
    assert!(code.len() <= 30, "it has {} lines", code.len());
    assert!(code.iter().any(|line| line.contains("assert_eq!")));
    assert!(!code.iter().any(|line| line.trim_start().starts_with("# ")));
}
